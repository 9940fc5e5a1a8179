// The numbers that are the same at every table.

export const FACES = [1, 2, 3, 4, 5, 6];
export const POSITIONS = Array.from({ length: 16 }, (_, index) => index + 1);

/** The keys for each die are named as its lamps are. */
export const DIE_NAMES = ["first", "second", "third", "fourth", "fifth", "sixth"];
