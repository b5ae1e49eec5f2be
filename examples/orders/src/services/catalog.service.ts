import { Injectable } from "agboss";

export class UnknownProductError extends Error {}

const PRICES_IN_CENTS = new Map([
  ["KETTLE", 4900],
  ["MUG", 850],
  ["ESPRESSO-MACHINE", 89900],
]);

@Injectable()
export class CatalogService {
  priceOf(sku: string): number {
    const cents = PRICES_IN_CENTS.get(sku);
    if (cents === undefined) throw new UnknownProductError(`The shop does not sell ${sku}.`);
    return cents;
  }
}
