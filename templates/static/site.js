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
