// Conveniences only: every page of the desk works without this file.
const each = (selector, act) => document.querySelectorAll(selector).forEach(act);

each("[data-without-script]", (element) => element.remove());

each("[data-with-script]", (element) => (element.hidden = false));

each("[data-tick-all]", (master) =>
  master.addEventListener("change", () => each("input[name=id]", (box) => (box.checked = master.checked))),
);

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

each("form[data-upload]", (form) => {
  const status = form.querySelector("[data-uploading]");
  const add = async (box, files) => {
    for (const file of files) {
      status.textContent = `Adding ${file.name}…`;
      const body = new FormData();
      body.append("csrf_token", form.elements.csrf_token.value);
      body.append("image", file);
      const refused = { error: "It could not be sent. It may be over 10 MB, or you may be signed out." };
      const { markdown, error } = await fetch(form.dataset.upload, { method: "POST", body }).then((reply) => reply.json()).catch(() => refused);
      if (error) return (status.textContent = `${file.name} was not added. ${error}`);
      const at = box.selectionEnd;
      box.setRangeText(`${at && box.value[at - 1] !== "\n" ? "\n" : ""}${markdown}\n`, at, at, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
      status.textContent = "Added. Describe it between the square brackets, for those who cannot see it.";
    }
  };
  for (const box of [form.elements.question, form.elements.answer]) {
    for (const name of ["paste", "drop"]) {
      box.addEventListener(name, (event) => {
        const given = event.clipboardData ?? event.dataTransfer;
        // Office programs put a picture of the text beside the text itself.
        if (!given.files.length || (name === "paste" && given.getData("text/html") && given.getData("text/plain"))) return;
        event.preventDefault();
        add(box, [...given.files]);
      });
    }
  }
  form.querySelector("[data-pictures]").addEventListener("change", async ({ target }) => {
    await add(form.elements.answer, [...target.files]);
    target.value = "";
  });
});

// Unsaved typing stays in this tab, with the version that it started from, until it is saved or discarded.
const slot = (name) => `helpdesk typing ${name}`;
each("[data-saved]", (mark) => sessionStorage.removeItem(slot(mark.dataset.saved)));
each("[data-sign-out]", (form) => form.addEventListener("submit", () => sessionStorage.clear()));
each("form[data-typing]", (form) => {
  const key = slot(form.dataset.typing);
  const fields = [...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file]), [name=version], [name^=proposed-]")];
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const keep = () => sessionStorage.setItem(key, JSON.stringify({ from: form.dataset.unsaved, values: values() }));
  const kept = JSON.parse(sessionStorage.getItem(key));
  // A page that the server filled with unsaved text is newer than what was kept, unless that was typed into it.
  if (kept && (!form.dataset.unsaved || kept.from === form.dataset.unsaved)) {
    const differs = fields.some((field) => field.name !== "version" && field.value !== kept.values[field.name]);
    if (differs) {
      for (const field of fields) field.value = kept.values[field.name] ?? field.value;
      form.elements.answer.dispatchEvent(new Event("input"));
      each("[data-restored]", (notice) => {
        notice.hidden = false;
        notice.querySelector("button").addEventListener("click", () => {
          sessionStorage.removeItem(key);
          location.replace(form.getAttribute("action"));
        });
      });
    }
  } else if (form.dataset.unsaved) {
    keep();
  }
  form.addEventListener("input", keep);
  // This page may be the reply to a post. As a plain address in the history, Back can return to it.
  if (form.dataset.unsaved) history.replaceState(null, "");
});

// The second click of a slow double click lands on the next page, where the same button is for another item.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());

// The server answers a form that comes twice only once. This spares it the second, and the user a lost message.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.sent) return event.preventDefault();
  form.dataset.sent = "1";
  setTimeout(() => delete form.dataset.sent, 1000);
});

// A page that the browser kept in memory may be from before a sign-out, or before somebody else's change.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});

each("[data-reload]", () => setTimeout(() => location.reload(), 1500));
