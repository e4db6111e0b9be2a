// Transactions in IndexedDB. Each has its own connection, so none can go stale or block an upgrade.
import { openDB } from "idb";

// Releases 2.0 and 3.0 stored their files in the same object store, under other keys.
const DATABASE_NAME = "leaffall";
const DATABASE_VERSION = 1;
const STORE_NAME = "shelf";

// Calls the async `callback(store)`, and resolves once the transaction is durable.
// After an error it tries once more, so `callback` must be idempotent.
export function runTransaction(callback) {
  return attemptTransaction(callback).catch(() => attemptTransaction(callback));
}

async function attemptTransaction(callback) {
  const upgrade = (database) => database.createObjectStore(STORE_NAME);
  const database = await openDB(DATABASE_NAME, DATABASE_VERSION, { upgrade });
  const { store, done } = database.transaction(STORE_NAME, "readwrite", { durability: "strict" });
  await Promise.all([callback(store), done]).finally(() => database.close());
}
