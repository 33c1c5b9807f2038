// Everything that needs a browser, in one process so that each browser starts once.
// The tests leave their pictures in screenshots/.
import "./page/bundlers.js";
import "./page/phone.js";
import "./page/problem.js";
import "./page/search.js";
import "./page/store.js";
import "./page/sudoku.js";
import "./page/tilings.js";
