// The type check fails here if the product's JSON stops fitting the types that the package publishes.
import type { ReceiptReport } from "../../vm/ledger/receipt-check.ts";
import type { Verdict } from "../../vm/verify/contract.ts";
import type * as published from "./types.ts";

type Fits<Actual extends Promised, Promised> = Actual;

export type Agreement = [Fits<Verdict, published.Verdict>, Fits<ReceiptReport, published.ReceiptReport>];
