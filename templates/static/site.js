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
