import type { Database } from "../db/database.ts";
import type { Db } from "../db/schema.ts";
import { type Answer, type AnswerKeeper, Committed } from "./commit.ts";
import { RootScope } from "./scope.ts";

/** What a request starts from when nobody is logged in. */
export class PublicScope {
  constructor(
    readonly database: Database,
    private readonly keeper?: AnswerKeeper,
  ) {}

  /** As `RootScope.commit`, for rows that no company owns. */
  commit<T extends Answer>(work: (db: Db) => Promise<T>): Promise<Committed<T>> {
    return this.database.write(async (db) => {
      await this.keeper?.stopIfAnswered(db);
      const answer = await work(db);
      await this.keeper?.keep(db, answer);
      return new Committed(answer);
    });
  }

  /** Goes on with the same request, as a user. */
  as({ actor }: RootScope): RootScope {
    return new RootScope(this.database, actor, this.keeper);
  }
}
