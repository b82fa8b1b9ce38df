// Not a module: it has to run before the first paint, or the other theme would flash.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";

addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme")?.addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const shown = dataset.theme === "system" ? system : dataset.theme;
    const other = shown === "dark" ? "light" : "dark";
    dataset.theme = other === system ? "system" : other;
    localStorage.setItem("theme", dataset.theme);
  });
});
