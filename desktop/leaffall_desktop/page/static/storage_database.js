// The connection to IndexedDB.
import { openDB } from "idb";

// Releases 2.0 and 3.0 stored their files in the same object store, under other keys.
const DATABASE_NAME = "leaffall";
const DATABASE_VERSION = 1;
const STORE_NAME = "shelf";

let databasePromise;

// Calls the async `callback(store)`, and resolves to its result once the transaction is durable.
// After an error it reconnects and tries once more, so `callback` must be idempotent.
export function runTransaction(callback) {
  return attemptTransaction(callback).catch(() => attemptTransaction(callback));
}

// Transactions that have already been requested still finish.
export function closeDatabase() {
  databasePromise?.then((database) => database.close()).catch(() => {});
  databasePromise = undefined;
}

async function attemptTransaction(callback) {
  try {
    databasePromise ??= openDB(DATABASE_NAME, DATABASE_VERSION, {
      upgrade: (database) => database.createObjectStore(STORE_NAME),
      blocking: closeDatabase,
      terminated: closeDatabase,
    });
    const database = await databasePromise;
    const { store, done } = database.transaction(STORE_NAME, "readwrite", { durability: "strict" });
    const [result] = await Promise.all([callback(store), done]);
    return result;
  } catch (error) {
    closeDatabase();
    throw error;
  }
}
