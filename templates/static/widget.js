// Suggests solved cases while a customer types into a form on another site.
// <script src="https://help.example.com/static/widget.js" data-input="#subject, #message" async></script>
(() => {
  const script = document.currentScript;
  const endpoint = new URL("../api/v1/ask", script.src);
  const style = new CSSStyleSheet();
  style.replaceSync(`
    :host { display: block; }
    section { border: 1px solid #8886; border-radius: .6em; padding: .7em 1em; margin: .6em 0; overflow-wrap: anywhere; }
    ul { list-style: none; margin: 0; padding: 0; }
    li { margin-top: .6em; }
    a { color: inherit; font-weight: 600; }
    small { display: block; opacity: .8; }
    p { margin: .1em 0 0; font-size: .9em; }`);

  // Text goes in as text nodes only, never as markup.
  const element = (name, properties, ...children) => {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  };

  const suggestion = ({ label, summary, preview, cases }, texts) => {
    const [passage] = summary;
    const place = passage ? `?from=${passage.start}&to=${passage.end}#quote` : "";
    const { page, title, approved } = cases[passage?.document ?? 0];
    const link = element("a", { href: page + place, target: "_blank", rel: "noopener" }, label);
    return element("li", {}, link, element("small", {}, approved ? texts.approved : title), element("p", {}, preview));
  };

  const start = () => {
    const inputs = [...(script.closest("form") ?? document).querySelectorAll(script.dataset.input ?? "textarea")];
    if (!inputs.length) return console.warn("Helpdesk widget: no field matches data-input.");
    const holder = element("div", { className: "helpdesk-widget", ariaLive: "polite" });
    const root = holder.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [style];
    inputs.at(-1).after(holder);

    let timer, pending;
    const ask = async () => {
      pending?.abort();
      pending = new AbortController();
      const question = inputs.map((input) => input.value).join("\n").trim().slice(0, 10000);
      if (question.length < 4) return root.replaceChildren();
      try {
        const response = await fetch(endpoint, {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify({ question, category: script.dataset.category, tag: script.dataset.tag, log: false }),
          signal: pending.signal,
        });
        const { groups, doubtful, language, translated, texts } = await response.json();
        const sure = script.dataset.heading ?? texts.sure;
        const heading = element("b", {}, doubtful ? (script.dataset.doubtfulHeading ?? texts.doubtful) : sure);
        const list = element("ul", {}, ...groups.slice(0, 3).map((group) => suggestion(group, texts)));
        const parts = [...(groups.length ? [heading, list] : []), ...(language && !translated ? [element("p", {}, texts.english)] : [])];
        root.replaceChildren(...(parts.length ? [element("section", {}, ...parts)] : []));
      } catch (error) {
        if (error.name !== "AbortError") root.replaceChildren(); // the form itself must go on working
      }
    };
    for (const input of inputs) {
      input.addEventListener("input", () => {
        clearTimeout(timer);
        timer = setTimeout(ask, 350);
      });
    }
  };

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
