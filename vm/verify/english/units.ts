import Fraction from "fraction.js";
import { fold } from "./tokens.ts";

/** Units convert only within a dimension. Each currency is a dimension of its own. */
export interface Unit {
  readonly symbol: string;
  readonly dimension: string;
  readonly factor: Fraction;
}

// Dimension, size in the dimension's base unit, and spellings, the symbol first.
const TABLE = `length 1 m metre meter
length 1000 km kilometre kilometer
length 0.01 cm centimetre centimeter
length 0.001 mm millimetre millimeter
length 1609.344 mi mile
length 0.3048 ft foot feet
length 0.0254 inch inches
length 0.9144 yd yard
length2 10000 ha hectare
length2 4046.8564224 acre
length3 0.001 l litre liter
length3 0.000001 ml millilitre milliliter cc
mass 1 kg kilogram kilogramme kilo
mass 0.001 g gram gramme
mass 0.000001 mg milligram
mass 0.000000001 mcg microgram μg
mass 1000 tonne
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
length/time 5/18 kph kmh
power 1 w watt
power 1000 kw kilowatt
power 1000000 mw megawatt
power 1000000000 gw gigawatt
horsepower 1 hp horsepower
energy 1 kj kilojoule
energy 4.184 kcal kilocalorie
energy 3600 kwh
voltage 1 v volt
frequency 1 hz hertz
frequency 1000000 mhz megahertz
frequency 1000000000 ghz gigahertz
data 1 byte
data 1000 kb kilobyte
data 1000000 mb megabyte
data 1000000000 gb gigabyte
data 1000000000000 tb terabyte
celsius 1 °c celsius degreecelsius degreescelsius
fahrenheit 1 °f fahrenheit degreefahrenheit degreesfahrenheit
kelvin 1 kelvin
angle 1 ° degree
percent 1 % percent percentage pct
money:eur 1 € eur euro
money:usd 1 $ usd dollar us$ usdollar
money:gbp 1 £ gbp poundsterling poundssterling sterling
money:jpy 1 ¥ jpy yen
money:chf 1 chf swissfranc
money:inr 1 ₹ inr rupee
money:cad 1 cad canadiandollar
money:aud 1 aud australiandollar
money:cny 1 cny yuan
money:sek 1 sek
money:nok 1 nok
money:dkk 1 dkk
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

const PIECE = / ?\(?((?:[a-zμ°]+\$?|[€$£¥₹%])(?:\^?[23²³](?![\d.,]\d))?|\/)(\.(?= ?[a-z]))?/iy;
const HEADS = /^(inhabitants?|people|persons?|residents?)$/;
const POWERS: Readonly<Record<string, number>> = { square: 2, sq: 2, squared: 2, cubic: 3, cu: 3, cubed: 3 };

interface Read {
  readonly unit: Unit;
  readonly end: number;
}

function piece(text: string, at: number): { word: string; end: number; afterDot: number } | undefined {
  PIECE.lastIndex = at;
  const match = PIECE.exec(text);
  if (!match || (/[\p{L}]/u.test(text[PIECE.lastIndex] ?? "") && /[a-z]$/i.test(match[0]))) return undefined;
  return { word: fold(match[1]), end: PIECE.lastIndex - (match[2] ? 1 : 0), afterDot: PIECE.lastIndex };
}

function raised(unit: Unit | undefined, power: number, end: number): Read | undefined {
  if (unit?.dimension !== "length") return undefined;
  return {
    unit: { symbol: unit.symbol + "²³"[power - 2], dimension: `length${power}`, factor: unit.factor.pow(power) },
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
  const joined = second && second.word.length > 1 && UNITS.get(first.word + second.word);
  if (joined) return { unit: joined, end: second.end };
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
  const bottom = per && /^(per|\/)$/.test(per.word) ? simpleUnit(text, per.end) : undefined;
  if (!bottom) return top;
  const unit: Unit = {
    symbol: `${top?.unit.symbol ?? ""}/${bottom.unit.symbol}`,
    dimension: `${top?.unit.dimension ?? ""}/${bottom.unit.dimension}`,
    factor: (top?.unit.factor ?? new Fraction(1)).div(bottom.unit.factor),
  };
  return { unit, end: bottom.end };
}

/** The unit that a whole phrase names, as a header or a datatype writes it. */
export function unitNamed(name: string): Unit | undefined {
  const spaced = name.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, " ").trim();
  const read = unitAt(spaced, 0);
  return read?.end === spaced.length ? read.unit : undefined;
}

/** An amount in another unit, or undefined if the two measure different things. */
export function convert(amount: Fraction, from: Unit, to: Unit): Fraction | undefined {
  if (from.dimension === to.dimension) return amount.mul(from.factor).div(to.factor);
  if (from.symbol === "lb" && to.symbol === "£") return amount;
  if (from.dimension === "celsius" && to.dimension === "fahrenheit") return amount.mul(9, 5).add(32);
  if (from.dimension === "fahrenheit" && to.dimension === "celsius") return amount.sub(32).mul(5, 9);
  return undefined;
}
