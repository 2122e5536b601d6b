// Cards were fitted to the measures of Arial. Where a wider font stands in, their type shrinks a little more.
for (const card of document.querySelectorAll(".card")) {
  const body = card.querySelector(".body");
  for (let size = parseFloat(card.style.fontSize); body.scrollHeight > body.clientHeight && size > 4; ) {
    card.style.fontSize = `${(size -= 0.25)}pt`;
  }
}
