// The types of all that a page hears and sends. `make lint` generates each topic's root type from
// `tablectl schema`, and everything here is derived from those roots, so no field is listed twice.

import type { TopicRoot as SentCamera } from "../../../.types/camera.js";
import type { TopicRoot as SentCommand } from "../../../.types/command.js";
import type { TopicRoot as SentEvent } from "../../../.types/event.js";
import type { TopicRoot as SentLayout } from "../../../.types/layout.js";
import type { TopicRoot as SentPicture } from "../../../.types/picture.js";
import type { TopicRoot as SentReply } from "../../../.types/reply.js";
import type { TopicRoot as SentState } from "../../../.types/state.js";
import type { TopicRoot as SentStatus } from "../../../.types/status.js";

type FieldOf<Union> = Union extends unknown ? keyof Union : never;
type Without<Union, Field extends string> = Union extends unknown ? Omit<Union, Field> : never;
type ItemOf<List> = NonNullable<List> extends readonly (infer Item)[] ? Item : never;

/**
 * A union on which any member's field may be read, and is undefined on the members that lack it.
 * The usual test, `"field" in value`, would let a misspelt name through.
 */
type Readable<Union, Whole = Union> = Union extends unknown
  ? Union & { [Field in Exclude<FieldOf<Whole>, keyof Union>]?: undefined }
  : never;

export type Event = Readable<SentEvent>;
export type LastEvent = Readable<NonNullable<SentState["last"]>>;
export type Difference = Omit<ItemOf<LastEvent["differences"]>, "dropped"> & {
  dropped?: AnyCommand;
};
export type Proposal = Readable<NonNullable<SentState["proposal"]>>;
export type Settlement = Readable<ItemOf<LastEvent["settlements"]> | ItemOf<LastEvent["moves"]>>;

export type State = Readable<Without<SentState, "last" | "proposal">> & {
  last: LastEvent | null;
  proposal: Proposal | null;
  /** The page adds this while it shows an earlier roll's sums. */
  recalled?: true;
};
export type CrapsState = Extract<State, { game: "craps" }>;
export type BarbudiState = Extract<State, { game: "barbudi" }>;
export type Step = ItemOf<State["work"]>;
export type Sheet = NonNullable<State["sheet"]>;
export type SheetLine = ItemOf<Sheet["lines"]>;
export type Charge = ItemOf<State["charges"]>;
export type Due = ItemOf<State["dues"]>;
export type RecentRoll = ItemOf<State["recent"]>;
export type Outcome = RecentRoll["outcome"];
export type Wager = ItemOf<BarbudiState["wagers"]>;

export type Layout = SentLayout;
export type Zone = ItemOf<Layout["zones"]>;
export type Rung = ItemOf<Layout["bets"][string]["ladders"][string]>;

export type Status = Readable<SentStatus>;

/** A page leaves the id to `Table`, which gives each command its own. */
export type Command = Without<SentCommand, "id">;
export type AnyCommand = Readable<Command>;

/** What a page tells itself when the table has not answered, or has not been asked. */
type NoReply = { ok: false; message: string };
export type Reply = Readable<SentReply | NoReply>;
export type Payout = NonNullable<Reply["payout"]>;
export type EarlierAnswer = NonNullable<Reply["answered"]>;
export type ListedRoll = Readable<ItemOf<Reply["rolls"]>>;

export type RecordKind = Extract<Command, { cmd: "file" }>["record"];
export type Language = Extract<Command, { cmd: "file" }>["language"];
export type SetUpView = NonNullable<Reply["setup"]>;
export type CameraView = NonNullable<SetUpView["camera"]>;
export type LampsView = NonNullable<SetUpView["lamps"]>;
export type DiceView = NonNullable<SetUpView["dice"]>;
export type Health = NonNullable<CameraView["health"]>;

// The rest is said only by the station's own server, in `relay.py` and `pit.py`.

export type Demo = { playing: boolean; doing: boolean; plugged: boolean };

export type PitTable = {
  name: string;
  live: boolean;
  state?: Partial<
    Pick<State, "game" | "point" | "waiting" | "simulated" | "dice_watch" | "setting_up">
  > & {
    last?: RecentRoll;
  };
  status?: Partial<Pick<Status, "online" | "pace" | "devices" | "software" | "figures">>;
};

/** One message on the WebSocket. It holds whatever has changed since the one before. */
export type News = {
  live?: true;
  trouble?: string | null;
  signed_in?: boolean;
  /** The `seq` of the latest note, adjustment or hold, which leaves no mark on the state. */
  remark?: number;
  password_ignored?: { shortest: number } | null;
  station?: { table: string; name: string; read_only: boolean };
  state?: State;
  status?: Status;
  layout?: Layout;
  camera?: SentCamera;
  picture?: SentPicture;
  replies?: SentReply[];
  demo?: Demo;
  pit?: { tables: PitTable[]; most: number };
};
