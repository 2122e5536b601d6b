const map = document.getElementById("map");
const main = document.querySelector("main");
const natural = map.viewBox.baseVal;
let scale = 1;

// Keeps the middle of the view where it is.
function zoom(wanted) {
  const growth = Math.min(Math.max(wanted, 0.02), 4) / scale;
  const x = (main.scrollLeft + main.clientWidth / 2) * growth;
  const y = (main.scrollTop + main.clientHeight / 2) * growth;
  scale *= growth;
  map.style.width = `${natural.width * scale}px`;
  map.style.height = `${natural.height * scale}px`;
  main.scrollTo(x - main.clientWidth / 2, y - main.clientHeight / 2);
}

function lightUp(key) {
  for (const way of map.querySelectorAll("[data-ends]")) {
    way.classList.toggle("lit", way.dataset.ends.split(" ").includes(key));
  }
}

const fitting = () => Math.min(main.clientWidth / natural.width, 1);
document.getElementById("in").onclick = () => zoom(scale * 1.3);
document.getElementById("out").onclick = () => zoom(scale / 1.3);
document.getElementById("fit").onclick = () => zoom(fitting());
document.getElementById("find").oninput = (event) => {
  const sought = event.target.value.trim().toLowerCase();
  for (const item of document.querySelectorAll("nav li")) {
    item.hidden = !item.textContent.toLowerCase().includes(sought);
  }
};
map.onclick = (event) => lightUp(event.target.closest(".place")?.id);
window.onhashchange = () => lightUp(location.hash.slice(1));

// Small print is no use, however wide the story.
zoom(Math.max(fitting(), 0.7));
(map.querySelector(":target") ?? map.querySelector(".start")).scrollIntoView({ block: "center", inline: "center" });
lightUp(location.hash.slice(1));
