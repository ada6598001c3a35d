// Copies the reply as the agent has edited it, and keeps those edits in this tab.
(() => {
  const letter = document.querySelector("[data-reply]");
  const allowed = document.querySelector("[data-allows-copying]");
  const say = (text) => (document.querySelector("[data-copied]").textContent = text);

  const key = `helpdesk reply ${location.search}`;
  const written = letter.innerHTML;
  letter.innerHTML = sessionStorage.getItem(key) ?? written;
  letter.addEventListener("input", () => {
    sessionStorage.setItem(key, letter.innerHTML);
    say("");
  });
  document.querySelector("[data-start-again]").addEventListener("click", () => {
    sessionStorage.removeItem(key);
    letter.innerHTML = written;
  });

  const indented = (text, first, rest) => first + text.trim().replaceAll("\n", `\n${rest}`);
  const asText = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s*\n\s*/g, "").replaceAll("\u00a0", " ");
    const inner = [...node.childNodes].map(asText).join("").replace(/\n{3,}/g, "\n\n");
    switch (node.nodeName) {
      case "IMG": return `${node.alt || "Picture"}: ${node.src}`;
      case "BR": return "\n";
      case "PRE": return `\n\n${node.textContent.trimEnd()}\n\n`;
      case "A": return node.href.replace(/^mailto:|\/$/g, "").endsWith(inner.replace(/\/$/, "")) || inner === node.getAttribute("href") ? inner : `${inner} (${node.href})`;
      case "LI": {
        const list = node.parentNode;
        const mark = list.nodeName === "OL" ? `${list.start + [...list.children].indexOf(node)}. ` : "• ";
        return `${indented(inner.replace(/\n+/g, "\n"), mark, " ".repeat(mark.length))}\n`;
      }
      case "TR": return `${[...node.cells].map(asText).join("\t")}\n`;
      case "BLOCKQUOTE": return `\n\n${indented(inner, "  ", "  ")}\n\n`;
      case "P": case "DIV": case "OL": case "UL": case "TABLE": return `\n\n${inner.replace(/^\n+|\n+$/g, "")}\n\n`;
      default: return inner;
    }
  };

  const asHtml = () => {
    const copy = letter.cloneNode(true);
    copy.querySelectorAll("mark").forEach((mark) => mark.replaceWith(...mark.childNodes));
    copy.querySelectorAll("[class]").forEach((element) => element.removeAttribute("class"));
    return copy.innerHTML.trim();
  };

  const isHeldBack = () => {
    if (!allowed || allowed.checked) return false;
    say("Not copied. Tick the box above once you have read the text that is for agents only.");
    allowed.focus();
    return true;
  };
  for (const name of ["copy", "cut"]) letter.addEventListener(name, (event) => isHeldBack() && event.preventDefault());

  // Browsers offer `navigator.clipboard` only over HTTPS, and the copy event everywhere.
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", () => {
      if (isHeldBack()) return;
      const fill = (event) => {
        event.preventDefault();
        event.clipboardData.setData("text/plain", asText(letter).replace(/ +$/gm, "").replace(/\n{3,}/g, "\n\n").trim());
        if (button.dataset.copy === "rich") event.clipboardData.setData("text/html", asHtml());
      };
      document.addEventListener("copy", fill, { once: true });
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      const hasBlank = letter.textContent.includes("______");
      say(!copied ? "Select the reply, and copy it by hand." : hasBlank ? "Copied, but it still has a blank to fill in." : "Copied.");
    });
  }
})();
