// The page on its own, as one file.
import { startPage } from "./main.js";

startPage();
