// The numbers that are the same at every table.

export const FACES = [1, 2, 3, 4, 5, 6];
export const POSITIONS = Array.from({ length: 16 }, (_, index) => index + 1);
