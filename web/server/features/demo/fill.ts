// Five years of a company, told through the same functions that users' requests go through.
import { AssetStatus } from "../../../common/assets/model.ts";
import { addMonths, DAY, HOUR } from "../../../common/calendar.ts";
import { ParameterType } from "../../../common/classifications/api.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Language } from "../../../common/language.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import { WriteScope } from "../../platform/scope/scope.ts";
import { readAssets } from "../assets/query/select.ts";
import { insertAssets, type NewAsset } from "../assets/store/index.ts";
import type { StaffRow } from "../organization/tables.ts";
import { applyTransaction, type NewTransaction } from "../transactions/apply.ts";
import { CENTRES, FAMILIES, type Family, GIVEN_NAMES, POSITIONS, SURNAMES } from "./catalogue.ts";
import { familyIn, wordIn } from "./english.ts";

const YEARS = 5;
const TRANSACTIONS = 240;

/** The same company every time. */
class Chance {
  #state = 20_240_318;

  below(limit: number): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state % limit;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}

interface Team {
  readonly id: number;
  readonly centre: string;
  readonly location: string;
  readonly people: Omit<StaffRow, "companyId">[];
}

/** The same transaction, as if it were running at another moment. */
function at(tx: WriteScope, now: number): WriteScope {
  return Object.assign(new WriteScope(tx.db, tx.dialect, tx.actor), { now });
}

function personName(chance: Chance, language: Language): string {
  const surname = chance.pick(SURNAMES[language]);
  const givenName = chance.pick(GIVEN_NAMES[language]);
  return language === "zh" ? surname + givenName : `${givenName} ${surname}`;
}

async function addOrganization(tx: WriteScope, chance: Chance, language: Language): Promise<Team[]> {
  const teams: Team[] = [];
  let hired = 0;
  for (const [centre, building, departments] of CENTRES) {
    const parentId = await tx.newId();
    await tx.insert("departments", [{ id: parentId, parentId: null, name: wordIn(language, centre) }]);
    for (const [name, heads] of Object.entries(departments)) {
      const id = await tx.newIds(1 + heads);
      const people = Array.from({ length: heads }, (_, index) => ({
        id: id + 1 + index,
        departmentId: id,
        email: "",
        phone: "",
        managerId: null,
        hasLeft: 0,
        name: personName(chance, language),
        jobNumber: `QH${String(++hired).padStart(4, "0")}`,
        position: wordIn(language, index === 0 ? "经理" : chance.pick(POSITIONS)),
      }));
      await tx.insert("departments", [{ id, parentId, name: wordIn(language, name) }]);
      await tx.insert("staff", people);
      const room = `${1 + (teams.length % 4)}0${1 + chance.below(8)}`;
      teams.push({ id, centre, location: `${wordIn(language, building)}/${room}`, people });
    }
  }
  return teams;
}

/** The assets of one order, without their codes. */
function order(
  family: Family,
  boughtOn: string,
  today: string,
  teams: readonly Team[],
  chance: Chance,
  language: Language,
): Omit<NewAsset, "code">[] {
  const [name, specifications, unit, yuan, largest] = chance.pick(family.products);
  const team = chance.pick(teams.filter(({ centre }) => family.centres?.includes(centre) ?? true));
  const priceFen = Math.round((yuan * (92 + chance.below(16))) / 100) * 100;
  const shared = { name, specifications, unit, boughtOn, priceFen, supplier: chance.pick(family.suppliers) };
  const choice = chance.below(100);
  const values = family.parameters.map(({ name, type, items }) => [
    name,
    type === ParameterType.select ? items[choice % items.length] : addMonths(today, choice % 12),
  ]);
  return Array.from({ length: 1 + chance.below(largest) }, () => {
    const serial = family.hasSerials ? `SN${10_000_000 + chance.below(89_999_999)}` : "";
    const isHeld = chance.below(10) < 7;
    return {
      ...shared,
      serial,
      orderNumber: `CG${boughtOn.replaceAll("-", "")}-${choice}`,
      warrantyEnd: family.warrantyMonths ? addMonths(boughtOn, family.warrantyMonths) : null,
      departmentId: team.id,
      lifeMonths: family.lifeMonths,
      residualFen: priceFen / 20,
      staffId: isHeld ? chance.pick(team.people).id : null,
      location: isHeld ? team.location : wordIn(language, "总库房"),
      attributes: JSON.stringify(Object.fromEntries(values)),
    };
  });
}

/** Answers with each asset's id and the moment of its entry, oldest first. */
async function addAssets(
  tx: WriteScope,
  teams: readonly Team[],
  chance: Chance,
  language: Language,
): Promise<{ id: number; since: number }[]> {
  const orders: { family: Family; classificationId: number; since: number }[] = [];
  for (const family of FAMILIES.map((each) => familyIn(language, each))) {
    const id = await tx.newId();
    const { name, method = null } = family;
    await tx.insert("classifications", [
      { id, name, parameters: JSON.stringify(family.parameters), depreciationMethod: method },
    ]);
    for (let count = 0; count < family.orders; count++) {
      orders.push({ family, classificationId: id, since: tx.now - (1 + chance.below(YEARS * 365)) * DAY });
    }
  }
  const entered: { id: number; since: number }[] = [];
  const { codePrefix, codeDigits } = tx.actor.settings;
  for (const { family, classificationId, since } of orders.sort((a, b) => a.since - b.since)) {
    const assets = order(family, tx.dayOf(since - chance.below(10) * DAY), tx.today(), teams, chance, language).map(
      (asset, index) => ({
        ...asset,
        classificationId,
        code: codePrefix + String(entered.length + index + 1).padStart(codeDigits, "0"),
      }),
    );
    for (const { id } of await insertAssets(at(tx, since), assets, { kind: "create" })) entered.push({ id, since });
  }
  return entered;
}

type Event = Omit<NewTransaction, "assetIds">;

function eventFor(
  status: AssetStatus,
  isOld: boolean,
  team: Team,
  now: number,
  chance: Chance,
  language: Language,
): Event {
  const say = (chinese: string): string => wordIn(language, chinese);
  const holder = { departmentId: team.id, staffId: chance.pick(team.people).id };
  const luck = chance.below(10);
  if (status === AssetStatus.idle) {
    if (luck < 5) return { kind: TransactionKind.receive, ...holder, location: team.location };
    const dueAt = now + (14 + chance.below(45)) * DAY;
    return {
      kind: TransactionKind.borrow,
      ...holder,
      dueAt,
      reason: say(chance.pick(["项目临时使用", "客户现场调试", "参加展会"])),
    };
  }
  if (status !== AssetStatus.inUse || luck < 2) return { kind: TransactionKind.return, condition: say("完好") };
  if (isOld && luck < 8) return { kind: TransactionKind.scrap, reason: say("已过使用年限，维修不经济") };
  if (luck < 6) return { kind: TransactionKind.alter, ...holder, location: team.location, remark: say("岗位调动") };
  return { kind: TransactionKind.maintain, reason: say("使用中出现故障"), costFen: (80 + chance.below(600)) * 100 };
}

export async function fillDemo(tx: WriteScope, language: Language = "zh"): Promise<void> {
  const chance = new Chance();
  const teams = await addOrganization(tx, chance, language);
  const entered = await addAssets(tx, teams, chance, language);
  const operator = teams[0]?.people[1]?.name;
  const administrator = teams[0]?.people[0]?.name;
  // Loans and repairs mostly come back, oldest first.
  const out: number[][] = [];
  for (let left = TRANSACTIONS; left > 0; left--) {
    const now = tx.now - left * DAY + chance.below(3) * HOUR;
    const first = chance.pick(entered.filter(({ since }) => since < now));
    const alike = entered
      .filter(({ id, since }) => since === first.since && id >= first.id)
      .slice(0, 1 + chance.below(6));
    const ids = (out.length > 12 && out.shift()) || idsOf(alike);
    const rows = (await readAssets(tx, ids)).filter(({ status }) => status !== AssetStatus.scrapped);
    const [lead] = rows;
    if (!lead) continue;
    const team = chance.pick(teams.filter(({ id }) => id !== lead.departmentId));
    const event = eventFor(lead.status, (lead.expiresOn ?? "") < tx.dayOf(now), team, now, chance, language);
    const assetIds = rows.filter(({ status }) => status === lead.status).map(({ id }) => id);
    await applyTransaction(at(tx, now), { ...event, assetIds, operator, administrator });
    if (event.kind === TransactionKind.borrow || event.kind === TransactionKind.maintain) out.push(assetIds);
  }
}
