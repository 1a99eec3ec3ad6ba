declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on the whole file, or returns false if another descriptor holds one. */
  export function tryLock(fd: number): boolean;
}
