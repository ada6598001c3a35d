// Conveniences only: every page works without this file.
for (const form of document.querySelectorAll("form[data-ask]")) {
  const box = form.elements.q;
  // A short question goes into the address, so that it can be shared and the Back button works.
  form.addEventListener("submit", () => {
    form.method = form.dataset.ask && encodeURIComponent(box.value).length < 1500 ? "get" : "post";
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}

// A long question is posted. Left like that in the history, Back would lead to the browser's "send again?" error.
const box = document.querySelector("form[data-ask=shareable] textarea");
if (box?.value && !new URLSearchParams(location.search).has("q")) {
  history.replaceState({ fields: [...new FormData(box.form)] }, "");
} else if (box && !box.value && history.state?.fields) {
  for (const [name, value] of history.state.fields) if (box.form.elements[name]) box.form.elements[name].value = value;
  box.form.requestSubmit();
}

// Titles appear below the box while a customer types. The arrow keys lead to them, and Escape back.
for (const form of document.querySelectorAll("form[data-suggest]")) {
  const list = form.querySelector(".suggestions");
  const typed = form.elements.q;
  let timer, pending;
  const show = (cases) => {
    list.replaceChildren(...cases.map(({ title, page }) => {
      const item = document.createElement("li");
      item.append(Object.assign(document.createElement("a"), { href: page, textContent: title }));
      return item;
    }));
    list.hidden = !cases.length;
  };
  typed.addEventListener("input", () => {
    clearTimeout(timer);
    pending?.abort();
    if (typed.value.trim().length < 3 || typed.value.length > 200) return show([]);
    timer = setTimeout(() => {
      pending = new AbortController();
      fetch(form.dataset.suggest, { method: "POST", body: new URLSearchParams(new FormData(form)), signal: pending.signal })
        .then((response) => response.json())
        .then(({ cases }) => show(cases), () => {});
    }, 200);
  });
  // Suggestions that arrive late must not move the button from under a click.
  form.querySelector("button").addEventListener("pointerenter", () => (clearTimeout(timer), pending?.abort()));
  form.addEventListener("keydown", (event) => {
    const stops = [typed, ...list.querySelectorAll("a")];
    const next = stops[stops.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (event.key === "Escape") {
      show([]);
      typed.focus();
    } else if (next && stops.includes(event.target) && (event.target !== typed || !typed.value.includes("\n", typed.selectionEnd))) {
      event.preventDefault();
      next.focus();
    }
  });
}

for (const block of document.querySelectorAll("[data-copy-code] pre")) {
  const { copyCode, copied } = block.closest("[data-copy-code]").dataset;
  const code = block.querySelector("code");
  const button = Object.assign(document.createElement("button"), { className: "small", textContent: copyCode, ariaLive: "polite" });
  button.addEventListener("click", () => {
    // Without its last line break, which would run a pasted command at once.
    const fill = (event) => (event.preventDefault(), event.clipboardData.setData("text/plain", code.textContent.trimEnd()));
    document.addEventListener("copy", fill);
    if (document.execCommand("copy")) button.textContent = copied;
    document.removeEventListener("copy", fill);
    setTimeout(() => (button.textContent = copyCode), 2000);
  });
  block.prepend(button);
}
