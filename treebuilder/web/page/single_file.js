// The page on its own, as one file.
import { startPage } from "./main.js";
import { setText } from "./views/elements.js";

startPage();
// From a host, nothing keeps it.
setText("offline", location.protocol === "file:" ? "Works offline." : "Save it to use it offline.");
