/** Loads an optional peer dependency. If it is not installed, this throws the error that says how to install it. */
export async function loadPeer<Module>(
  load: () => Promise<Module>,
  missing: (cause: unknown) => Error,
): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    throw (cause as { code?: unknown }).code === "ERR_MODULE_NOT_FOUND" ? missing(cause) : cause;
  }
}
