import { setOf } from "../../verify/english/tokens.ts";

/** Each line is words that mean one thing when all else in two statements is the same. The first stands for the rest. */
const SYNONYMS = `start begin commence commencement kickoff
end finish conclude expire expiry expiration terminate
complete completion
found establish foundation establishment
born birth
population inhabitant
mature maturity
retire retirement
die death
publish publication
deliver delivery
due deadline
cost price
weigh weight
long length
high height tall
wide width
deep depth
employee employ staff workforce headcount
enrol enroll enrolment enrollment recruit
attend attendance attendee
capacity seat accommodate
maximum max limit cap
receive entitle
minimum min
month monthly
year yearly annual annually annum
week weekly
day daily
hour hourly
lead leader head
manage manager
own owner
chair chairman chairwoman chairperson
win winner
write author
audit auditor
supply supplier
headquarter headquarters hq
acquire buy purchase acquisition
allow permit
require need mandatory compulsory
retain keep retention
approve approval
rise grow increase growth
fall decline decrease drop
revenue turnover`;

export const CONCEPTS: ReadonlyMap<string, string> = new Map(
  SYNONYMS.split("\n").flatMap((line) => line.split(" ").map((word, _, all): [string, string] => [word, all[0]])),
);

/** Words that deny another. */
export const OPPOSITES: ReadonlyMap<string, string> = new Map(
  `optional:require prohibit:allow forbid:allow forbidden:allow ban:allow disallow:allow disable:enable reject:approve
  exclude:include ineligible:eligible incompatible:compatible illegal:legal invalid:valid impossible:possible
  insecure:secure absent:present inactive:active unavailable:available unsupported:support unencrypted:encrypt
  unsafe:safe unpaid:pay unaffected:affect unchanged:change unsigned:sign unlimited:maximum unsuitable:suitable
  unable:able uninsured:insure unfurnished:furnish noncompliant:compliant nonrefundable:refundable lack:have`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

/** With one of these, a sentence supposes, guesses, reports or chooses. */
export const UNASSERTING = setOf(`if unless whether when whenever once until provided suppose supposing assume assuming
  imagine might could would should maybe perhaps possibly probably likely unlikely allegedly reportedly supposedly
  apparently presumably seem seems seemed according say says said claimed think thinks thought believe believes
  believed rumour rumor rumoured rumored hope hopes hoped argue argues argued suggest suggests suggested allege alleges
  alleged insists insisted told otherwise alternatively either respectively depending sometimes often usually typically
  occasionally normally generally example eg instance hypothetically ideally false untrue myth wrongly mistakenly
  incorrectly erroneously deny denies denied you your i my`);

/** With one of these, a sentence tells of a change, or of a time other than the document's own. */
export const CHANGING = setOf(`now then later earlier previously formerly originally initially subsequently eventually
  finally again longer yet anymore meanwhile afterwards afterward instead former`);

/** Words by which a story moves on. */
export const MOVING_ON = setOf("after before during next soon since grown grew returned");

/** Verbs by which a value gives way to another. */
export const CHANGES = setOf(`change revise amend correct postpone delay reschedule move extend raise reduce cut lower
  rise fall replace succeed resign retire step transfer relocate rename update push bring slip supersede reverse
  overturn appoint become sell expand shorten double halve hand`);

/** Words that leave a statement's meaning alone. */
export const IDLE = setOf(`a an the this these those our its their his her be is are was were been being have has had do
  does did of in on at for with as per each every any all there currently presently today still actually indeed
  however additionally furthermore moreover overall officially formally exactly always therefore thus hereby 's also
  total itself`);

/** Verbs and nouns that only tie a thing to its amount. */
export const AMOUNT_LINKS = {
  verbs: setOf(`amount number stand come contain consist comprise include set equal measure reach run last take hold
    carry offer provide feature fix report record generate work cover span`),
  nouns: setOf("amount number sum size duration people person member worldwide globally"),
};

/** Verbs and nouns that only tie an event to its date. */
export const DATE_LINKS = {
  verbs: setOf("date take hold occur happen schedule set plan fall come go"),
  nouns: setOf("date place time"),
};

/** What happens to a thing once, so that it has one date. */
export const ONCE = setOf(`found born die start end complete launch release publish sign open close due build acquire
  incorporate create invent discover effect effective live ratify adopt enact join graduate premiere debut sink
  demolish commission approve retire resign file issue deliver ship unveil introduce form appoint hire resolve detect
  renew mature execute inaugurate announce merge arrive depart land`);

/** Events whose date is the same however much more is said about them. */
export const ORIGINS = setOf("found born die incorporate invent");

/** What stays true once it has happened. */
export const FOR_GOOD = setOf("found born die incorporate invent write design paint");

/** Verbs whose amount is a state or a whole, even in the past. */
export const MEASURING = setOf(`be have cost weigh measure last total employee enrol attend capacity contain consist
  comprise include stand amount come cover span affect survey participate respond report generate take budget value find identify`);

/** Verbs that can be true of several amounts at once. */
export const ADDING = setOf("pay charge receive add get use return accept support send give spend buy sell make see");

/** Nouns that need an owner, which the text around them supplies. */
export const ATTRIBUTES = setOf(`cost fee rate budget due date time total value amount number count size weigh long high
  wide deep maximum minimum default limit score age own lead manage chair contact status start end duration capacity
  name type version average mean median target result answer temperature speed population area balance discount
  deposit charge salary price timeout port level priority location venue month year week day hour attend quantity
  estimate range margin percentage share subtotal tax distance write assignee speaker presenter host capital`);

/** Nouns that stand for whatever is being described just there. */
export const PLACEHOLDERS = setOf(`function method option parameter argument callback command example output input
  field property flag object array string file test case step item one thing following above below rest other former
  latter code call request response error list section element node rule task bug change`);

/** Nouns that mean the same throughout a document, even after "this". */
export const WHOLES = setOf(`agreement contract lease policy report document project study trial product package library
  licence license offer proposal release service system platform company warranty program programme`);

/** Nouns before a number that names, and does not count. */
export const NUMBERED =
  setOf(`version phase step stage section clause article chapter page figure table room floor level
  tier port line item option no number route gate platform build release week day grade type class model unit site`);

/** Roles that one thing holds at a time, beyond those that the dictionary knows as people. */
export const ROLES = setOf(`ceo cfo cto coo cio ciso lead chair own manage win capital currency headquarter contact
  sponsor venue supply audit vendor provider contractor landlord tenant insurer lender employer publisher manufacturer
  operator custodian processor controller database language licence license location destination parent host`);

/** People of whom a thing may have many, though each is called "the". */
export const SHARED_ROLES = setOf(`member partner friend son daughter child brother sister cousin neighbor neighbour
  employee colleague write founder cofounder creator student customer client user contributor maintainer developer
  engineer guest speaker witness victim recipient subject man woman person expert reviewer investor shareholder`);

export const SINGLING = setOf("sole only primary main default largest biggest smallest oldest highest longest tallest");

/** Verbs whose agent is one at a time, and those whose agent is one for good. */
export const HOLDING = setOf(
  "lead manage own chair direct run operate coordinate supervise oversee manufacture underwrite hold",
);
export const MAKING = setOf("found write design build invent win acquire audit chair lead prepare manufacture paint");

export const TITLES = setOf("mr mrs ms miss dr prof professor sir dame");
export const COMPANY_FORMS = setOf("inc ltd llc llp plc gmbh corp corporation limited co ag sa bv");
export const TRADES = setOf(`robotics logistics systems industries technologies software foods energy partners
  manufacturing analytics labs pharmaceuticals motors engineering consulting construction`);

/** Places that hold towns, other than countries. */
export const REGIONS = setOf(`alabama alaska arizona arkansas california colorado connecticut delaware florida georgia
  hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota
  mississippi missouri montana nebraska nevada newhampshire newjersey newmexico newyork northcarolina northdakota ohio
  oklahoma oregon pennsylvania rhodeisland southcarolina southdakota tennessee texas utah vermont virginia washington
  westvirginia wisconsin wyoming ontario quebec alberta manitoba britishcolumbia england scotland wales northernireland
  queensland victoria newsouthwales bavaria saxony catalonia andalusia tuscany lombardy normandy brittany provence
  flanders kent essex surrey sussex devon cornwall norfolk suffolk`);
