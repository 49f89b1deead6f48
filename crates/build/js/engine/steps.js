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
/** local, local */
export const GET_TWO = 21;
/** local, value */
export const GET_PLUS_CONSTANT = 22;
/** local, offset, local. This stands for `local.tee` of a loaded field. */
export const GET_LOAD_AND_TEE = 23;
/** The step of an operation on two 32-bit integers, and its second operand. */
export const COMBINE_CONSTANT = 24;

// The commonest operations. A load or a store is followed by its offset.
export const LOAD = 25;
export const LOAD_64 = 26;
export const LOAD_U8 = 27;
export const STORE = 28;
export const STORE_64 = 29;
export const STORE_8 = 30;
export const EQZ = 31;
export const EQ = 32;
export const NE = 33;
export const LT_S = 34;
export const LT_U = 35;
export const GT_S = 36;
export const GT_U = 37;
export const LE_S = 38;
export const LE_U = 39;
export const GE_S = 40;
export const GE_U = 41;
export const ADD = 42;
export const SUB = 43;
export const AND = 44;
export const OR = 45;
export const XOR = 46;
export const SHL = 47;
export const SHR_S = 48;
export const SHR_U = 49;
export const MUL = 50;
export const EXTEND_U = 51;
export const STEP_COUNT = 52;
