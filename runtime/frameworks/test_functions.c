#include "runtime/frameworks/test_functions.h"

#include "runtime/cases.h"
#include "runtime/machine.h"
#include "runtime/record.h"

#pragma GCC visibility push(default)
// `calls` is the function's own counter. The result is a ticket for `end_call`.
uint32_t begin_call(const char *name, uint32_t *calls) __asm__(FEP_CALL_BEGIN);
void end_call(const char *name, uint32_t ticket,
              uint32_t signs) __asm__(FEP_CALL_END);
#pragma GCC visibility pop

__attribute__((section(".data"))) static bool are_ignored;

void __fep_ignore_test_functions(void) { are_ignored = true; }

uint32_t begin_call(const char *name, uint32_t *calls) {
  if (!__fep_observes_cases() || are_ignored || *calls >= FEP_MOST_CALLS)
    return 0;
  ++*calls;
  // The calls of several threads would not nest.
  if (__fep_state->session->mode == FEP_RECORD)
    return FEP_SYSCALL(gettid) == FEP_SYSCALL(getpid)
               ? __fep_record_inferred(__fep_state, name, FEP_FUNCTION_CALL)
               : 0;
  const struct fep_case_key *key = __fep_key_of(name);
  if (!fep_may_be(key, FEP_FUNCTION_CALL))
    return 0;
  __fep_enter_event(key->number, FEP_CASE_IS_CALLED);
  return key->number;
}

void end_call(const char *name, uint32_t ticket, uint32_t signs) {
  if (!ticket || !__fep_observes_cases())
    return;
  if (__fep_state->session->mode == FEP_RECORD) {
    __fep_record_ending(__fep_state, ticket, FEP_FUNCTION_CALL, signs);
    return;
  }
  // A mutant may have written over the ticket.
  const struct fep_case_key *key = __fep_key_of(name);
  if (!fep_may_be(key, FEP_FUNCTION_CALL))
    return;
  __fep_teach_ending(key, FEP_FUNCTION_CALL, signs, NULL);
  __fep_enter_event(key->number,
                    signs & ~key->ending ? FEP_CASE_FAILS : FEP_CASE_PASSES);
}
