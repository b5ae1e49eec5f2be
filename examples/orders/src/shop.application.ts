import { Application, EmptyEnvironment } from "agboss";
import { OrdersWorkflow } from "./orders.workflow.js";

@Application({ name: "shop", version: "1.0.0", environment: EmptyEnvironment, workflows: [OrdersWorkflow] })
export class ShopApplication {}
