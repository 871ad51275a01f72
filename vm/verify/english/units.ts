import Fraction from "fraction.js";
import { fold, matchAt } from "./tokens.ts";

/** Units convert only within a dimension. Each currency is a dimension of its own. */
export interface Unit {
  readonly symbol: string;
  readonly dimension: string;
  readonly factor: Fraction;
}

// Dimension, size in the dimension's base unit, and spellings, the symbol first.
const TABLE = `length 1 m metre meter mtr
length 1000 km kilometre kilometer
length 0.000001 μm micrometre micrometer micron
length 0.000000001 nm nanometre nanometer
length 1852 nmi nauticalmile
length 149597870700 au astronomicalunit
length 9460730472580800 ly lightyear
parsec 1 parsec
length 0.01 cm centimetre centimeter
length 0.001 mm millimetre millimeter
length 1609.344 mi mile
length 0.3048 ft foot feet
length 0.0254 inch inches
length 0.9144 yd yard
length2 10000 ha hectare
length2 4046.8564224 acre
length3 0.001 l litre liter ltr
length3 0.00001 cl centilitre centiliter
gallon 1 gal gallon
length3 0.000001 ml millilitre milliliter cc
mass 1 kg kilogram kilogramme kilo
mass 0.001 g gram gramme gm
mass 0.000001 mg milligram
mass 0.000000001 mcg microgram μg
mass 1000 tonne metricton metrictonne
mass 907.18474 shortton
mass 1016.0469088 longton
ton 1 ton
mass 0.45359237 lb pound
mass 0.028349523125 oz ounce
time 1 s sec second
time 0.001 ms millisecond
time 60 min minute
time 3600 h hr hour
time 86400 day
time 604800 week
calendar 1 month
calendar 12 year yr
length/time 0.44704 mph
length/time 5/18 kph kmh kmph
length/time 1000 kps
length/time 463/900 knot kt kts
rotation 1 rpm
power 0.001 milliwatt
power 1 w watt
power 1000 kw kilowatt
power 1000000 mw megawatt
power 1000000000 gw gigawatt
horsepower 1 hp horsepower
brakehorsepower 1 bhp brakehorsepower
force 1 newton
force 1000 kilonewton
torque 1 n·m newtonmetre newtonmeter
pressure 1 pascal
pressure 100 hpa hectopascal millibar mbar
pressure 1000 kpa kilopascal
pressure 1000000 mpa megapascal
pressure 44482216152605/6451600000 psi
energy 1 kj kilojoule
energy 4.184 kcal kilocalorie
energy 0.001 joule
energy 1000 mj megajoule
energy 3.6 wh watthour
energy 3600 kwh kilowatthour
energy 3600000 mwh megawatthour
energy 3600000000 gwh gigawatthour
charge 1 mah
current 1 ampere amp
loudness 1 db decibel
voltage 1 v volt
voltage 1000 kv kilovolt
frequency 1 hz hertz
frequency 1000 khz kilohertz
frequency 1000000 mhz megahertz
frequency 1000000000 ghz gigahertz
data 1 byte
data 1000 kb kilobyte
data 125000 mbit megabit
data 125000000 gbit gigabit
data 1000000 mb megabyte
data 1000000000 gb gigabyte
data 1000000000000 tb terabyte
celsius 1 °c celsius centigrade degreecelsius degreescelsius degreescentigrade degreec degreesc degc °celsius
fahrenheit 1 °f fahrenheit degreefahrenheit degreesfahrenheit degreef degreesf degf °fahrenheit
kelvin 1 kelvin °k degreekelvin degreeskelvin degreesk
angle 1 ° degree deg
percent 1 % percent percentage pct
money:eur 1 € eur euro
money:usd 1 $ usd dollar us$ usdollar americandollar unitedstatesdollar
money:gbp 1 £ gbp poundsterling poundssterling sterling britishpound
money:jpy 1 ¥ jpy yen japaneseyen
money:chf 1 chf swissfranc
money:inr 1 ₹ inr rupee indianrupee rs
money:cad 1 cad canadiandollar c$ ca$
money:aud 1 aud australiandollar a$ au$
money:nzd 1 nzd nz$
money:hkd 1 hkd hk$
money:sgd 1 sgd s$ singaporedollar
money:krw 1 ₩ krw
money:rub 1 ₽ rouble ruble
money:try 1 ₺ turkishlira
money:cny 1 cny yuan renminbi rmb
money:sek 1 sek swedishkrona swedishkronor
money:nok 1 nok norwegiankrone norwegiankroner
money:dkk 1 dkk danishkrone danishkroner
money:pln 1 pln zloty`;

const UNITS: ReadonlyMap<string, Unit> = new Map(
  TABLE.split("\n").flatMap((line) => {
    const [dimension, size, ...names] = line.split(" ");
    const unit: Unit = { symbol: names[0], dimension, factor: new Fraction(size) };
    return names.flatMap((name): [string, Unit][] => [
      [name, unit],
      ...(name.length > 2 || /^(km|kg|lb|hr)$/.test(name) ? [[`${name}s`, unit] as [string, Unit]] : []),
    ]);
  }),
);

/** Symbols that mean something else, or nothing, in another case. */
const CASED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    K: "kelvin",
    t: "tonne",
    mW: "milliwatt",
    Nm: "newtonmetre",
    kN: "kilonewton",
    kn: "knot",
    Pa: "pascal",
    NM: "nmi",
    Mb: "megabit",
    Gb: "gigabit",
  }),
);
const PIECE = /(?: ?\(?|-)((?:[a-zμµ°º]+\$?|[€$£¥₹₩₽₺%℃℉])(?:\^?[23²³](?![\d.,]\d|\d))?| ?\/)(\.(?= ?[a-z]))?/iy;
const HEADS = /^(inhabitants?|people|persons?|residents?|inh|pop)$/;
const POWERS: Readonly<Record<string, number>> = { square: 2, sq: 2, squared: 2, cubic: 3, cu: 3, cubed: 3 };
const US = / ?U\.S\.(?= [Dd]ollar)/y;

interface Read {
  readonly unit: Unit;
  readonly end: number;
}

function piece(text: string, at: number): { word: string; end: number; afterDot: number } | undefined {
  if (matchAt(US, text, at)) return { word: "us", end: US.lastIndex, afterDot: US.lastIndex };
  const match = matchAt(PIECE, text, at);
  if (!match || (/[\p{L}]/u.test(text[PIECE.lastIndex] ?? "") && /[a-z]$/i.test(match[0]))) return undefined;
  const word = CASED.get(match[1]) ?? fold(match[1].trim().replace("º", "°")).toLowerCase();
  return { word, end: PIECE.lastIndex - (match[2] ? 1 : 0), afterDot: PIECE.lastIndex };
}

function raised(unit: Unit | undefined, power: number, end: number): Read | undefined {
  if (unit?.dimension !== "length" && unit?.symbol !== "s") return undefined;
  return {
    unit: { symbol: unit.symbol + "²³"[power - 2], dimension: unit.dimension + power, factor: unit.factor.pow(power) },
    end,
  };
}

function simpleUnit(text: string, at: number): Read | undefined {
  const first = piece(text, at);
  if (!first) return undefined;
  const second = piece(text, first.afterDot);
  if (second && Object.hasOwn(POWERS, first.word))
    return raised(UNITS.get(second.word), POWERS[first.word], second.end);
  if (second && /^(squared|cubed|sq)$/.test(second.word))
    return raised(UNITS.get(first.word), POWERS[second.word], second.end);
  const third = second && first.word === "united" ? piece(text, second.end) : undefined;
  // "5 m in length" is not five minutes.
  const joins = second && second.word !== "in" && (second.word.length > 1 || /^(°|deg)/.test(first.word));
  const joined = joins && UNITS.get(first.word + second.word + (third?.word ?? ""));
  if (joined) return { unit: joined, end: (third ?? second).end };
  const power = /^(?:sq([a-z]+)|([a-z]+)\^?([23]))$/.exec(first.word);
  if (power) return raised(UNITS.get(power[1] ?? power[2]), Number(power[3] ?? 2), first.end);
  const unit = UNITS.get(first.word);
  return unit && { unit, end: first.end };
}

/** The unit that starts at an offset: "km", "square miles", "km/h", "inhabitants per km²". */
export function unitAt(text: string, at: number): Read | undefined {
  const first = piece(text, at);
  if (!first) return undefined;
  const top = simpleUnit(text, at);
  const per = piece(text, top?.end ?? (HEADS.test(first.word) ? first.end : at));
  const bottom = per && /^(per|\/|an?)$/.test(per.word) ? simpleUnit(text, per.end) : undefined;
  // "Miles an hour" is a speed, but "$5 a day" and "3 a week" are left to the grammar.
  if (!bottom || (per?.word[0] === "a" && !(top?.unit.dimension === "length" && /^[hs]$/.test(bottom.unit.symbol))))
    return top;
  const unit: Unit = {
    symbol: `${top?.unit.symbol ?? ""}/${bottom.unit.symbol}`,
    dimension: `${top?.unit.dimension ?? ""}/${bottom.unit.dimension}`,
    factor: (top?.unit.factor ?? new Fraction(1)).div(bottom.unit.factor),
  };
  return { unit, end: bottom.end };
}

/** The unit that a whole phrase names, as a header or a datatype writes it: "km/h", "squareKilometre", "KiloM2". */
export function unitNamed(name: string): Unit | undefined {
  const spaced = name
    .replace(/\b(Kilo|Centi|Milli)(M|GM|L|W|SEC)(?![a-z])/g, (_, prefix, base) => (prefix[0] + base[0]).toLowerCase())
    .replace(/(?<=[a-z]{2})(?=[A-Z][a-z])|_/g, " ")
    .trim();
  const read = unitAt(spaced, 0);
  return read?.end === spaced.length ? read.unit : undefined;
}

/** Where water freezes on each scale, and how many of its degrees make one of Celsius. */
const TEMPERATURES = new Map([
  ["celsius", { freezing: "0", degree: "1" }],
  ["fahrenheit", { freezing: "32", degree: "1.8" }],
  ["kelvin", { freezing: "273.15", degree: "1" }],
]);

/** An amount in another unit, or undefined if the two measure different things. */
export function convert(amount: Fraction, from: Unit, to: Unit): Fraction | undefined {
  if (from.dimension === to.dimension) return amount.mul(from.factor).div(to.factor);
  if (from.symbol === "lb" && to.symbol === "£") return amount;
  const [source, target] = [TEMPERATURES.get(from.dimension), TEMPERATURES.get(to.dimension)];
  return source && target && amount.sub(source.freezing).div(source.degree).mul(target.degree).add(target.freezing);
}
