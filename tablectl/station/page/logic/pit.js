// What the pit's page makes of each table's state and status.

/** @import { PitTable } from "../payloads.js" */

import { nameOf, say } from "./language.js";

// These are in ems of a tile's text, whose size is chosen to fill the screen.
const TILE_WIDTH = 7.6;
const TILE_HEIGHT = 6.2;
const LEAST_SCREEN_HEIGHT = 14;

const MOST_TABLES_NAMED = 3;

/**
 * Whatever the pit should go and look at.
 * @param {PitTable} table
 */
export function troublesOf({ live, state = {}, status = {} }) {
  if (status.online === false) {
    return [status.devices?.journal?.detail ?? say("station.pit_offline_why")];
  }
  if (!live) return [say("station.no_word")];
  return [...deviceTroubles(status), ...playTroubles(state)];
}

/** @param {NonNullable<PitTable["status"]>} status */
function deviceTroubles({ devices }) {
  // Nothing checks what a table publishes, and one bad payload must not blank the whole floor.
  const faulty = Object.entries(devices ?? {}).filter(([, device]) => !device?.ok);
  return faulty.map(([name, device]) => `${nameOf(name)}: ${device?.detail}`);
}

/** @param {NonNullable<PitTable["state"]>} state */
function playTroubles({ waiting = 0, dice_watch }) {
  const troubles = [];
  if (waiting > 1) troubles.push(say("station.pit_waiting", { waiting }));
  if (dice_watch?.alarm) troubles.push(say("station.pit_check_dice", { alarm: dice_watch.alarm }));
  return troubles;
}

/**
 * The room on a table's disk, and how far its archive is behind, if it has one.
 * @param {PitTable} table
 */
export function keepingOf({ status }) {
  const { disk_free, archive_lag_s } = status?.figures ?? {};
  const words = [];
  if (typeof disk_free === "number") {
    words.push(say("keeping.pit_disk", { free: Math.floor(disk_free / 1e9) }));
  }
  if (typeof archive_lag_s === "number") {
    const lag =
      archive_lag_s < 100 ? `${archive_lag_s} s` : `${Math.round(archive_lag_s / 60)} min`;
    words.push(say("keeping.pit_lag", { lag }));
  }
  return words.join(" · ");
}

/**
 * The word that takes the place of a table's play, if its play is not known.
 * @param {PitTable} table
 */
export function outageOf({ live, status }) {
  if (status?.online === false) return say("station.offline");
  return live ? null : say("station.stale");
}

/**
 * @param {PitTable[]} tables
 * @param {number} most The server keeps track of no more tables than this.
 */
export function summaryOf(tables, most) {
  const playing = tables.filter((table) => table.live && table.status?.online);
  const pace = playing.reduce((sum, table) => sum + (Number(table.status?.pace) || 0), 0);
  const full = tables.length >= most ? ` ${say("station.pit_full")}` : "";
  return say("station.pit_summary", { live: playing.length, all: tables.length, full, pace });
}

/**
 * The versions that the tables run. Where they differ, it says which tables have which.
 * @param {PitTable[]} tables
 */
export function versionsOf(tables) {
  /** @type {Map<string, string[]>} */
  const namesByVersion = new Map();
  for (const { name, status } of tables.filter((table) => table.status?.online)) {
    // Only the first release does not say.
    const version = status?.software ?? "0.1.0";
    namesByVersion.set(version, [...(namesByVersion.get(version) ?? []), name]);
  }
  const versions = [...namesByVersion].map(([version, names]) => {
    if (namesByVersion.size === 1) return version;
    const count = names.length;
    const where = count > MOST_TABLES_NAMED ? say("station.pit_tables", { count }) : names;
    return say("station.pit_version", { version, tables: where });
  });
  return versions.length > 0 ? `tablectl ${versions.join("; ")}` : "";
}

/**
 * Table 2 comes before table 10.
 * @param {PitTable[]} tables
 */
export function sortedByName(tables) {
  return [...tables].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/**
 * The number of columns that makes the tiles largest with all of them on the screen.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
export function bestGrid(count, width, height) {
  let best = { columns: 1, fontSize: 0 };
  for (let columns = 1; columns <= Math.max(1, count); columns += 1) {
    const rows = Math.ceil(count / columns);
    const fontSize = Math.min(
      width / columns / TILE_WIDTH,
      height / rows / TILE_HEIGHT,
      height / LEAST_SCREEN_HEIGHT,
    );
    if (fontSize > best.fontSize) best = { columns, fontSize };
  }
  return best;
}
