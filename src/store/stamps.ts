import { v7 } from "uuid";

/** Ids rise with time, so rows made in the same millisecond still list in the order made. */
export function newId(): string {
  return v7();
}

export function now(): string {
  return new Date().toISOString();
}

export function secondsFromNow(seconds: number): string {
  return new Date(Date.now() + seconds * 1000).toISOString();
}

/** The columns that every new resource starts with. */
export function stamps(id = newId()): { id: string; created_at: string; updated_at: string } {
  const time = now();
  return { id, created_at: time, updated_at: time };
}
