// The problems that the page offers.
import type { TilingPuzzle } from "../pkg/index.js";

export const SUDOKUS = {
  Classic: ".6.7.4.......6..23.9....6.16..8..1..7.......5..8..1..41.4....7.87..5.......6.7.5.",
  Killer: `${".".repeat(36)} 7=r1c1+r2c1 9=r1c2+r1c3 5=r1c4 11=r1c5+r2c5+r3c5 6=r1c6+r2c6+r3c6 1=r2c2 7=r2c3+r3c3+r4c3 7=r2c4+r3c4 9=r3c1+r4c1 9=r3c2+r4c2 17=r4c4+r4c5+r5c5+r6c4+r6c5 15=r4c6+r5c6+r6c6 4=r5c1+r5c2 8=r5c3+r5c4 11=r6c1+r6c2+r6c3`,
  Jigsaw: "....5..3......2.......1.. jigsaw=AAABBACCBBACCDBECDDDEEEED",
  Thermometers:
    "...........15....4.............51... thermo=r1c1+r1c2+r2c3+r3c3 thermo=r6c6+r5c6+r4c5 thermo=r6c1+r5c2+r5c3",
  Samurai: [
    "9.8.....4.....4.3..8..2....93.....1....7.5...53.......8........",
    "4..9.651.....5.8....1.85.2..9....7.....3......1..........1..257",
    ".9...7.............9..........2...4..1....6....4...4.......2...",
    "........891...................3.87..............51.............",
    "....7............8..7..94......8.....7.....2..9.....3..2.4.1...",
    ".4.753......19.7.4..38.....74......4.6....1............759.....",
    ".5.2....4...93.....8...1............2..31.6..9413.............6",
    " samurai",
  ].join(""),
};

const CALENDAR = `Jan Feb Mar Apr May Jun
Jul Aug Sep Oct Nov Dec
 1   2   3   4   5   6   7
 8   9  10  11  12  13  14
15  16  17  18  19  20  21
22  23  24  25  26  27  28
29  30  31`;

const CALENDAR_PIECES = Object.entries({
  O: "###\n###",
  L: "####\n#...",
  N: "###.\n..##",
  P: "###\n##.",
  U: "#.#\n###",
  V: "#..\n#..\n###",
  Y: "####\n.#..",
  Z: "##.\n.#.\n.##",
})
  .map(([name, drawing]) => `${name}: 1\n${drawing}`)
  .join("\n\n");

const today = new Date();

export const TILINGS = {
  "Pentominoes in a rectangle": { board: "6x10", pieces: "pentominoes" },
  "Tetrahexes in a parallelogram": { board: "4x7", pieces: "tetrahexes", grid: "hex" },
  "Hexiamonds in a rhombus": { board: "6x6", pieces: "hexiamonds", grid: "triangle" },
  "Calendar puzzle for today": {
    board: CALENDAR,
    pieces: CALENDAR_PIECES,
    open: [today.toLocaleString("en-US", { month: "short" }), String(today.getDate())],
  },
  "Chessboard without two corners": {
    board: [".#######", ...Array<string>(6).fill("########"), "#######."].join("\n"),
    pieces: "dominoes",
    copies: "any",
  },
  "Three sets of tetrominoes": { board: "6x10", pieces: "tetrominoes", copies: "3" },
  "Dominoes on 14x14": { board: "14x14", pieces: "dominoes", copies: "any" },
  "Soma cube": { board: "3x3x3", pieces: "soma" },
} satisfies Record<string, TilingPuzzle>;

/** Option `n * rank + file` puts a queen there. */
export function queens(n: number): string {
  const upTo = (end: number): number[] => [...Array(end).keys()];
  const named = (name: string, end: number): string[] => upTo(end).map((at) => `${name}${at + 1}`);
  const diagonals = [...named("rising", 2 * n - 1), ...named("falling", 2 * n - 1)];
  const queen = (rank: number, file: number): string =>
    `rank${rank + 1} file${file + 1} rising${rank + file + 1} falling${rank - file + n}`;
  const options = upTo(n).flatMap((rank) => upTo(n).map((file) => queen(rank, file)));
  const items = [...named("rank", n), ...named("file", n), "|", ...diagonals];
  return [items.join(" "), ...options, ""].join("\n");
}

export const PROBLEMS = {
  "Seven items": `| The first line names the items. Each later line is an option.
| A solution picks options so that every item is covered exactly once.
soup salad fish rice cake tea fruit
soup fish tea
salad rice
soup salad cake
fish rice fruit
cake fruit
tea
fish tea
rice cake fruit
`,
  "Cheapest shifts": `shift,cost,Mon,Tue,Wed,Thu,Fri
Ada early week,19,1,1,0,0,0
Ada late week,26,0,0,1,1,1
Ben Monday,12,1,0,0,0,0
Ben midweek,24,0,1,1,1,0
Cy Wednesday,8,0,0,1,0,0
Cy end of week,17,0,0,0,1,1
Dee Friday,10,0,0,0,0,1
Dee long start,29,1,1,1,0,0
`,
  "Too few staff": `| Each day needs two people, and each person works at most two days.
2|Mon 2|Tue 2|Wed 2|Thu 0:2|Ada 0:2|Ben 0:2|Cy
${["Mon", "Tue", "Wed", "Thu"].flatMap((day) => ["Ada", "Ben", "Cy"].map((who) => `${day} ${who}`)).join("\n")}
`,
  "Shifts of different lengths": `| Ada and Ben each work 10 to 14 hours, and Ada*8 counts 8 towards hers.
MonDay MonLate TueDay TueLate 10:14|Ada 10:14|Ben
${Object.entries({ MonDay: 8, MonLate: 4, TueDay: 6, TueLate: 5 })
  .flatMap(([shift, hours]) => [
    `${shift} Ada*${hours} |${3 * hours}`,
    `${shift} Ben*${hours} |${2 * hours}`,
  ])
  .join("\n")}
`,
  "Twelve queens": queens(12),
};
