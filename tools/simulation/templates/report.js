// Filters and sorts the options, and steps through the lines never reached. The page reads well without it.
for (const table of document.querySelectorAll("table.options")) {
  const questions = [...table.tBodies].map((body) => [body, [...body.rows].slice(1)]);
  const filter = table.closest("details").querySelector("input");
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const [body, rows] of questions) {
      for (const row of rows) row.hidden = !row.dataset.id.toLowerCase().includes(wanted);
      body.hidden = rows.every((row) => row.hidden);
    }
  });
  for (const button of table.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const by = button.dataset.by, heading = button.parentElement, now = heading.getAttribute("aria-sort");
      const rises = now ? now === "descending" : by === "id";
      table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
      const order = (a, b) => (by === "id" ? a.localeCompare(b, "en", { numeric: true }) : a - b);
      for (const [body, rows] of questions) {
        body.append(...rows.sort((a, b) => (rises ? 1 : -1) * order(a.dataset[by], b.dataset[by])));
      }
    });
  }
}

for (const button of document.querySelectorAll("button.next")) {
  const source = button.closest("details").querySelector(".source");
  const lines = [...source.querySelectorAll(":not(.missed) + .missed, .missed:first-child")];
  let at = -1;
  button.addEventListener("click", () => {
    lines[at]?.classList.remove("here");
    at = (at + 1) % lines.length;
    lines[at].classList.add("here");
    source.scrollTop += lines[at].getBoundingClientRect().top - source.getBoundingClientRect().top - 80;
  });
}

for (const link of document.querySelectorAll("#wins a")) {
  link.addEventListener("click", () => (document.querySelector(link.hash).open = true));
}
