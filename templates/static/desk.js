// Conveniences only: every page of the desk works without this file.
const each = (selector, act) => document.querySelectorAll(selector).forEach(act);

each("[data-without-script]", (element) => element.remove());

each("[data-tick-all]", (master) =>
  master.addEventListener("change", () => each("input[name=id]", (box) => (box.checked = master.checked))),
);

each("[data-copy]", (button) => {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const reply = document.getElementById(button.dataset.copy);
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(reply.value);
      button.textContent = "Copied";
    } else {
      // Browsers offer the clipboard only over HTTPS or on this computer.
      reply.closest("details").open = true;
      reply.select();
    }
  });
});

each("form[data-preview]", (form) => {
  let timer;
  form.elements.answer.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const body = new URLSearchParams({ answer: form.elements.answer.value, csrf_token: form.elements.csrf_token.value });
      const response = await fetch(form.dataset.preview, { method: "POST", body });
      if (response.ok) document.getElementById("preview").innerHTML = await response.text();
    }, 200);
  });
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});

each("[data-reload]", () => setTimeout(() => location.reload(), 1500));
