package writ_test

import data.writ

test_an_empty_input_is_denied if writ.decision.effect == "deny" with input as {}
