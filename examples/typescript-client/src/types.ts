import type { components } from "./api.js";

export type Schemas = components["schemas"];

export type Action = Schemas["sigil.Action"];
export type Fact = Schemas["sigil.Fact"];
export type View = Schemas["sigil.View"];
export type SeatLine = Schemas["sigil.SeatLine"];
export type ClientMessage = Schemas["sigil.ClientMessage"];
export type ServerMessage = Schemas["sigil.ServerMessage"];
export type Forecast = Schemas["sigil.Answers"]["forecast"];
