/** Whether a path is the user's TypeScript, as opposed to JavaScript or an installed package. */
export function isSource(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path) && !/[\\/]node_modules[\\/]/.test(path);
}
