import { eachOf, IS, type Sense, whenAny } from "../notation.ts";
import { FITTED_WITH, HAS } from "./common.ts";

const KEPT_IN = "<store:in,at,on <keep:in,at,on <stock:in,at <hold:in,at <:in,at,on";

/** Products, orders, software and devices. */
export const COMMERCE: readonly Sense[] = [
  {
    same: "product",
    given: "<make: <produce: <manufacture: <maker <producer <manufacturer",
    implied: `<sell: <offer: <provide: <market: <supply: <deal:in :from,by,OWNER <turn+out: <put+out: <distribute:
      <vendor:of <seller:of <supplier:of offering good`,
    value: "product",
  },
  {
    same: "service",
    given: "<offer: <provide: <provider",
    implied: `<deliver: <supply: <sell: <deal:in <render: <perform: <handle: <operate: <do: <involve:in
      available:from,at`,
  },
  {
    same: "brand",
    given: "<:COMPOUND <brand:as <sell:under <market:under make",
    implied: "<:by,from,OWNER,IS make: maker <product:of,by,from <come:from <belong:to",
    value: "brand",
  },
  {
    same: "supplier supply: vendor",
    given: "provide: provider <source:from <buy:from <purchase:from <order:from <procure:from",
    implied: "<come:from <:from deliver: <get:from <obtain:from source <receive:from <acquire:from furnish:",
    value: "supplier vendor",
  },
  ...whenAny("product item", { same: "supplier vendor", implied: "sell:" }),
  {
    same: "provider provide:",
    given: "supply: supplier offer:",
    implied: "<come:from <:from deliver:",
    value: "provider",
  },
  { same: "<offer:", given: "<provider <provide: <supply:", implied: "available:from,at" },
  {
    same: "seller retailer merchant dealer",
    given: "<available:at,from <buy:from,at <purchase:from,at vendor retail: sell: <sell:at",
    implied: "offer: stock: carry: <:from",
    value: "seller",
  },
  { same: "sell: <sell:at", given: "seller vendor retailer <buy:from,at <purchase:from,at" },
  { same: "buyer buy: purchaser purchase:", given: "<sell:to acquire:", implied: "pay:for <go:to", value: "buyer" },
  { same: "customer client", implied: "<:for <serve: <sell:to <work:for", value: "customer client" },
  { same: "order:", implied: "place: buy: purchase: <:OWNER,from,by customer" },
  ...whenAny("order sale purchase transaction booking", {
    same: "customer client",
    implied: "order: place: buy: purchase: make: <belong:to <:OWNER,from,by <come:from",
  }),
  { same: "importer import:", implied: "bring+in:" },
  { same: "exporter export:" },
  { same: "<import:from", implied: "<come:from <:from <source:from" },
  { same: "<export:to", implied: "<sell:to,in <ship:to <send:to <go:to" },
  { same: "<sell:in <available:in", given: "<market:in <offer:in", implied: "<buy:in" },
  {
    same: "shipper courier shipping+carrier shipping+company",
    given: "carrier <ship:with,via,through <send:with,via,through ship:",
    implied: "carry: transport: send: handle:",
  },
  { same: "ship:", given: "shipper carrier", implied: "send: dispatch:" },
  {
    same: "shipping+method ship+mode delivery+method",
    given: "ship: send: <ship:with,as <send:via,with",
    implied: "<go:by,via <use:",
  },
  {
    same: "<ship:to shipping+address delivery+address ship+city ship+country",
    given: "<send:to destination",
    implied: "<go:to <head:to,for",
  },
  { same: "<deliver:to", implied: "<ship:to <send:to <go:to <arrive:at,in destination" },
  { same: "<ship:from <dispatch:from", given: "<send:from", implied: "<come:from <:from" },
  { same: "sender send:", implied: "<:from <come:from" },
  { same: "addressee <send:to <address:to", given: "receive:", implied: "<:to,for <go:to get:" },
  {
    same: "payment+method payment+type payment+mode",
    given: "payment",
    implied: "<use: <payable:by,with,in,via",
  },
  // An unpaid invoice has a payment method too.
  ...whenAny("purchase payment transaction receipt", {
    same: "payment+method payment+type payment+mode",
    implied: "pay: <pay:with,in,via,through <settle:with,in settle:",
  }),
  { same: "<pay:with", given: "pay: <pay:in,via,through <settle:with,in settle: payment payment+method" },
  { same: "<bill:to <invoice:to", given: "<charge:to" },
  ...eachOf("warehouse shelf aisle bin rack storage+location stock+location", {
    given: KEPT_IN,
    implied: "store: stock: hold: keep: <available:in,at <ship:from",
  }),
  { same: "<store:in,at <keep:in,at", given: KEPT_IN, implied: "hold: store:" },
  {
    same: "store shop outlet",
    given: "<sell:at,in <available:at,in sell:",
    implied: "<:at,in,from <buy:at,from stock:",
  },
  { same: "availability stock+status", given: IS, implied: "status" },
  { same: "condition", given: IS, implied: "<:in state <sell:as" },
  {
    same: "packaging package+type container",
    given: "<package:in <pack:in <come:in",
    implied: "<sell:in <ship:in <supply:in",
  },
  { same: "unit unit+measure uom", given: "<measure:in <sell:in,by,per <count:in <price:per sell:" },
  { same: "size", implied: `${IS} <come:in <available:in <:in` },
  { same: "finish", given: "<finish:in,with", implied: `${IS} <come:in :OWNER` },
  { same: "pattern", implied: `${IS} :OWNER <come:in` },
  {
    same: "product+line product+family product+range",
    given: "<belong:to <part:of line range",
    implied: "<:in,from,COMPOUND",
  },
  { same: "accessory", implied: `${HAS} <ship:with <supply:with` },
  { same: "<come:with <ship:with <bundle:with", given: "<include: <supply:with include:with", implied: HAS },
  { same: "feature <feature:", given: "<offer: <come:with", implied: `${HAS} <provide: <support: <boast:` },
  { same: "warranty guarantee", implied: "<come:with :OWNER cover: <guarantee:for" },
  { same: "<compatible:with compatibility", given: "<work:with compatible:with", implied: "<support: <fit: <use:with" },
  { same: "priority", given: IS, implied: "<mark:as <rate:as :OWNER", along: "level" },
  { same: "severity", given: IS, implied: "<mark:as <rate:as" },
  ...eachOf("plan subscription", { implied: "<:on,in <subscribe:to <use: :OWNER" }),

  {
    same: "programming+language implementation+language <program:in <implement:in",
    given: "<write:in <code:in <develop:in <build:in,with language",
    implied: "<use: <make:in,with <create:in,with <develop:with <base:on <:in,COMPOUND",
    holder: "software program",
    value: "language",
  },
  {
    same: "language",
    when: "software",
    implied: "<write:in <code:in <program:in <implement:in <develop:in <build:in,with",
  },
  {
    same: "operating+system os",
    given: "<run:on,under <run: <available:for,on <work:on",
    implied: `<support: <use: <:for,on,COMPOUND <compatible:with <come:with <ship:with <release:for,on power:
      platform <run:with <install:on <operate:on <build:for <make:for <design:for <develop:for`,
    along: "system",
  },
  {
    same: "license licence <license:under",
    given: "<release:under <distribute:under <publish:under <available:under <licence:under <license:as",
    implied: `<:under,COMPOUND <use: <offer:under <come:under cover: :OWNER <provide:under <license:with <fall:under
      term:>under <ship:under`,
    value: "license licence",
  },
  {
    same: "dependency <depend:on,upon <require: requirement prerequisite",
    given: "<need: <rely:on <dependent:on",
    implied: "<use:",
  },
  { same: "framework", given: "<build:with,on,in <use:", implied: "<base:on <write:in,with <run:on <make:with power:" },
  ...eachOf("database library technology protocol algorithm compiler", {
    given: "<use:",
    implied: "<rely:on <employ: <work:with",
  }),
  { same: "repository source+repository code+repository repo", implied: "<host:at,on,in <:at,on <available:at,on" },
  { same: "<host:on <deploy:on,to <run:on", implied: "<:on host: <use:" },
  { same: "<fork:from <fork", implied: "<base:on <derive:from" },
  { same: "<implement: <implementation", implied: "<support: <follow:" },
  { same: "standard <conform:to <comply:with", given: "<compliant:with <meet: <follow: <adhere:to" },
  { same: "paradigm programming+paradigm", implied: `${IS} <support:` },
  { same: "file+format", given: "format <save:as,in <store:as,in", implied: `${IS} <use: <:in` },
  { same: "file+extension filename+extension", given: "extension suffix", implied: "<use: <end:in,with" },
  { same: "version release+version software+version", implied: "release <:at,on" },
  {
    same: "latest+version latest+release+version stable+release current+version",
    given: "latest+release newest+version stable+version",
    implied: "version <:at,on",
  },
  {
    same: "processor cpu",
    given: "chip power: <run:on",
    implied: `${FITTED_WITH} <base:on`,
    holder: "device",
    value: "processor cpu chip",
  },
  { same: "gpu graphics graphic+card graphic+processor", implied: FITTED_WITH, holder: "device" },
  { same: "chipset system+chip soc", given: "chip", implied: `${FITTED_WITH} power: <run:on`, holder: "device" },
  { same: "display screen", implied: FITTED_WITH },
  { same: "memory ram", implied: FITTED_WITH },
  ...eachOf("storage camera lens keyboard connector socket interface input", { implied: FITTED_WITH }),
  { same: "connectivity", implied: `${HAS} <support: <offer: <connect:via,through,over,with <use:` },
  { same: "form+factor", given: IS, implied: "<come:in,as" },
];
