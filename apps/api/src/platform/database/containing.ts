/** A filter for text that holds this piece, in any case. Prisma puts it into a LIKE pattern as it is. */
const containing = (piece: string) => ({ contains: piece.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' }) as const;

/** For `OR`: any of these columns holds the piece. Without a piece, there is no condition. */
export const anyContaining = <Column extends string>(piece: string | undefined, columns: Column[]) =>
  piece === undefined
    ? undefined
    : columns.map((column) => ({ [column]: containing(piece) }) as Record<Column, ReturnType<typeof containing>>);
