const form = document.querySelector("#errors form");
const fold = (text) => text.toLowerCase().normalize("NFC").replaceAll("_", " ");
const rows = [...document.querySelectorAll("#errors tbody tr")].map((row) => ({
  row,
  text: [...row.querySelectorAll("bdi")].map((word) => word.textContent).join("\n"),
}));

function filter() {
  const { kind, text, shown } = form.elements;
  const wanted = fold(text.value.trim());
  let count = 0;
  for (const { row, text } of rows) {
    row.hidden = !(text.includes(wanted) && ["", row.dataset.kind].includes(kind.value));
    count += !row.hidden;
  }
  shown.value = `${count.toLocaleString("en")} shown`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
