declare const opaque: unique symbol;

/** A protocol that a handler speaks. Make one with the function of its entry, and list it in `bindings`. */
export interface Binding {
  readonly [opaque]: true;
}
