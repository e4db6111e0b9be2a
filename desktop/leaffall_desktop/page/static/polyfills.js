// Safari has this from version 16.
AbortSignal.timeout ??= (delayMs) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), delayMs);
  return controller.signal;
};
