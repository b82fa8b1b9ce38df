import { send } from "./api.js";
import { causeOf } from "./dom.js";

for (const button of document.querySelectorAll("[data-log-out]")) {
  button.addEventListener("click", () =>
    send("POST", "/logout").then(
      () => location.assign("/login"),
      (error) => alert(`You are still logged in. ${causeOf(error)}`),
    ),
  );
}
