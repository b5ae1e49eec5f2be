import { MemoryStore } from "@agboss/runtime";
import { storeContract } from "./store-contract.js";

storeContract("the memory store", ({ lease }) => new MemoryStore(lease));
