// Rust's standard library takes its random bytes from ProcessPrng in bcryptprimitives.dll, which Wine 8 lacks. This
// stand-in takes them from the older RtlGenRandom.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
  return length <= MAXDWORD && RtlGenRandom(buffer, (ULONG)length);
}
