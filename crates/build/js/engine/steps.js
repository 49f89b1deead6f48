// The steps that the interpreter runs: WebAssembly's instructions, with branch targets resolved. The numbers are dense,
// so that a `switch` on them compiles to a jump table. A step's arguments follow it, and its comment lists them.

/** local */
export const GET = 0;
/** local */
export const SET = 1;
/** local */
export const TEE = 2;
/** global */
export const GET_GLOBAL = 3;
/** global */
export const SET_GLOBAL = 4;
/** value */
export const CONSTANT = 5;
/** two words */
export const WIDE_CONSTANT = 6;
export const DROP = 7;
export const SELECT = 8;
/** target */
export const JUMP = 9;
/** target */
export const JUMP_IF = 10;
/** target */
export const JUMP_UNLESS = 11;
/** count, that many targets, and the default */
export const JUMP_TABLE = 12;
/** How many words to drop from under the top value. */
export const UNWIND = 13;
/** Where the loop is in the module. */
export const LOOP = 14;
export const RETURN = 15;
export const UNREACHABLE = 16;
/** function */
export const CALL = 17;
/** opcode, offset. This also stands for `call_indirect`. */
export const OPERATE = 18;
/** value */
export const ADD_CONSTANT = 19;
/** local, offset */
export const GET_AND_LOAD = 20;

// The commonest operations. A load or a store is followed by its offset.
export const LOAD = 21;
export const LOAD_64 = 22;
export const LOAD_U8 = 23;
export const STORE = 24;
export const STORE_64 = 25;
export const STORE_8 = 26;
export const EQZ = 27;
export const EQ = 28;
export const NE = 29;
export const LT_S = 30;
export const LT_U = 31;
export const GT_S = 32;
export const GT_U = 33;
export const LE_S = 34;
export const LE_U = 35;
export const GE_S = 36;
export const GE_U = 37;
export const ADD = 38;
export const SUB = 39;
export const AND = 40;
export const OR = 41;
export const XOR = 42;
export const SHL = 43;
export const SHR_S = 44;
export const SHR_U = 45;
export const MUL = 46;
export const EXTEND_U = 47;
export const STEP_COUNT = 48;
