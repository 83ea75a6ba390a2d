const filters = document.getElementById("filters");
filters.addEventListener("input", () => {
  const words = filters.querySelector("[type=search]").value.toLowerCase();
  const kinds = [...filters.querySelectorAll(":checked")].map((box) => box.value);
  for (const finding of document.querySelectorAll("[data-kind]"))
    finding.hidden = !kinds.includes(finding.dataset.kind) ||
      !finding.textContent.toLowerCase().includes(words);
});
