import { eachOf, type Sense } from "../notation.ts";
import { CREDITED_TO, doing, MADE_BY } from "./common.ts";

/** Who made, found, owns, runs or pays for a thing. */
export const MAKING: readonly Sense[] = [
  {
    same: "creator create:",
    given: "<creation:of,by originator originate:",
    implied: `${MADE_BY} ${CREDITED_TO} conceive: devise: come+up:with think+up: dream+up: invent: inventor
      <brainchild <credit:to <idea:of bring+life: imagine:`,
    along: "originally first",
    value: "creator",
  },
  {
    same: "manufacturer manufacture: maker make:",
    given: "produce: producer build: builder <product:of,by,from",
    implied: `${CREDITED_TO} construct: fabricate: assemble: <come:from <model:of,by,from :behind turn+out:
      <production:of,by ${doing("production manufacture manufacturing")}`,
    along: "company firm",
    holder: "product",
    value: "manufacturer maker producer company firm",
  },
  {
    same: "make marque",
    given: "manufacturer maker brand make: manufacture: build: <:IS,COMPOUND",
    implied: "produce: <:by,from,OWNER",
  },
  {
    same: "builder build: constructor construct:",
    given: "erect: put+up:",
    implied: `make: maker manufacture: manufacturer produce: <work:of,by turn+out: <come:from raise: <build:at
      <construct:at <construction:by <product:of put+together: :behind ${doing("construction building")}`,
    along: "company firm",
    value: "builder",
  },
  {
    same: "shipbuilder shipyard ship+builder",
    given: "build: builder construct: <build:at,in <construct:at,in yard",
    implied: "make: maker manufacture: manufacturer",
    holder: "ship vessel",
    value: "builder shipbuilder company",
  },
  {
    same: "contractor main+contractor general+contractor building+contractor construction+company",
    implied: `build: builder construct: <contract:to work:on ${doing("construction building")}`,
    value: "contractor company firm",
  },
  {
    same: "designer design:",
    given: `<design:of,by create+design: ${doing("design")}`,
    implied: `create: creator <creation:of,by <work:of,by <:by style: conceive: draw+up: plan: :behind <brainchild
      <:OWNER,COMPOUND <build+design:to mastermind+design: come+up+design:`,
    value: "designer",
  },
  {
    same: "architect",
    given: `design: designer <design:of,by architecture+firm ${doing("design architecture")}`,
    implied: `create: creator plan: draw+plan: <work:of,by <creation:of,by <:by,OWNER :behind draw+up+plan: draw+up:
      conceive: <build+design:to <build+plan:to responsible:for <design:from create+design: mastermind+design:
      come+up+design: mastermind:`,
    holder: "building structure",
    value: "architect designer",
  },
  { same: "landscape+architect landscape+designer", implied: "landscape: design+ground: design+garden:" },
  { same: "engineer engineer:", given: `${doing("engineering")}`, implied: "work:on", value: "engineer" },
  { same: "structural+engineer", implied: "engineer engineer: work:on", holder: "structure", value: "engineer" },
  {
    same: "developer develop:",

    given: `${doing("development")}`,
    implied: `${MADE_BY} ${CREDITED_TO} build: <product:of,by,from <development:of,by,from work:on`,
    along: "studio company",
    value: "developer",
  },
  {
    same: "inventor invent:",
    given: "<invention:of,by",
    implied: `create: creator devise: conceive: come+up:with originate: <brainchild <creation:of,by :behind develop:
      pioneer: <credit:to think+up: dream+up:`,
    holder: "invention",
    value: "inventor",
  },
  {
    same: "discoverer discover:",
    given: `<discovery:of,by find: finder make+discovery: credit+discovery:with responsible+discovery:for
      credit+discover:with`,
    implied: "spot: detect: identify: observe: sight: see: <credit:to locate: uncover: notice: come:across",
    along: "first originally",
    holder: "discovery",
    value: "discoverer",
  },
  {
    same: "discovery+site discovery+place discovery+location <discover:at,in find+spot findspot",
    given: "<discover:from",
    implied: "<spot:at,from <detect:at,from <observe:at,from",
  },
  { same: "discovery+method detection+method", given: "<discover:by,with,through,via <detect:with,through,via" },
  {
    same: "owner own: proprietor",
    given: `<belong:to <property:of possess: have+ownership: hold+ownership: <ownership:of ownership:>under,>in
      hand:>in possession:>in`,
    implied: "<:OWNER hold: holder <hand:of <possession:of <ownership:by <asset:of <holding:of",
    value: "owner",
  },
  {
    same: "operator operate: operating+organization operating+company operating+authority",
    given: `run: operation:>under ${doing("operation running")}`,
    implied: `manage: control: administer: charge:of responsible:for control:>under <running:of <service:with
      oversee: handle: look+running:after`,
    along: "organization company",
    value: "operator",
  },
  {
    same: "maintainer maintain:",
    given: `upkeep ${doing("maintenance upkeep")}`,
    implied: "look:after responsible:for care:>in,>under take+care: keep+up: care:for",
  },
  { same: "administrator administer: administrate:", implied: "manage: run: oversee: charge:of responsible:for" },
  { same: "custodian keeper", implied: "keep: hold: look:after <custody:of <care:of care:>in,>under custody:>in" },
  { same: "curator curate:", implied: "organize: put+together:", value: "curator" },
  {
    same: "commission:",
    implied: `order: <build:for <make:for <create:for <commission:from,of,by <paint:for <write:for <compose:for
      <design:for <construct:for behest:>at request:>at order:>on`,
  },
  {
    same: "funder fund: financier finance: funding+source funding+agency",
    given: "pay:for bankroll: <funding:from <finance:from <financing:from <money:from",
    implied: "back: support: <support:from <grant:from subsidize: backer",
  },
  { same: "donor donate:", given: "<gift:of,from <donation:of,from gift:", implied: "give: <come:from" },
  { same: "contributor contribute:to", given: "<contribution:from,by", implied: "work:on help:with" },
  { same: "user use:", given: "utilize: make+use:", implied: "employ: <service:with" },
  {
    same: "primary+user main+user",
    implied: "user use: operate: operator fly: <service:with <serve:with,in",
    along: "mainly primarily chiefly mostly",
  },
  { same: "licensee", given: "<license:to", implied: "hold+license:" },
  {
    same: "copyright+holder rights+holder copyright+owner",
    given: "copyright: hold+copyright: own+copyright: hold+right: own+right:",
  },
  { same: "patent+holder patentee", given: "patent: hold+patent: own+patent:" },
  { same: "restorer restore:", given: `${doing("restoration")}`, implied: "repair: work:on" },
  { same: "renovator renovate: refurbish:", given: `${doing("renovation refurbishment")}`, implied: "work:on" },
  { same: "installer install:", given: `fit: ${doing("installation")}`, implied: "set+up:" },
  { same: "inspector inspect:", given: `${doing("inspection")}`, implied: "check: examine:" },
  { same: "approver approve:", given: "sign+off: authorize: <approval:from,by", implied: "clear: okay:" },
  { same: "reviewer review:", given: `${doing("review")}`, implied: "check: assess:" },
  {
    same: "insurer insure: underwriter underwrite:",
    given: "<insure:with,through <insurance:with,from,through",
    implied: "cover: <policy:with <cover:with",
  },
  { same: "regulator regulate:", implied: "oversee: supervise:" },
  {
    same: "assembly <assemble:in,at assembly+plant assembly+location assembly+place assembly+site",
    given: "<build:in,at <make:in,at <manufacture:in,at <produce:in,at <put+together:in,at assemble:",
    implied: "<construct:in,at <come:from <:from <roll+out:of <construction:in,at <production:in,at",
    along: "plant factory line point place location",
    holder: "product",
  },
  {
    same: "<make:in <manufacture:in,at <produce:in manufacture+country manufacture+place production+country factory",
    given: "<build:in,at <make:at",
    implied: "<come:from <:from,COMPOUND <originate:in,from",
  },
  ...eachOf("creation+location creation+place", { given: "<create:in,at <make:in,at", implied: "<come:from <:from" }),
];
