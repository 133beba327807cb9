package writ.action_test

import data.writ.fixture_test as fixture

test_an_amount_within_the_limit_is_allowed[amount] if {
	some amount in [0, 0.01, 1e2, 499.99, 500]
	_limit_codes({"amount": amount}) == []
}

test_an_amount_over_the_limit_is_denied[amount] if {
	some amount in [500.01, 1200, 9007199254740993, 1e30]
	_limit_codes({"amount": amount}) == ["action.over_limit"]
}

test_anything_but_an_amount_is_denied[amount] if {
	some amount in [null, false, true, -1, -0.01, "1", "1200", [1], {"value": 1}]
	_limit_codes({"amount": amount}) == ["action.invalid_amount"]
}

test_a_missing_amount_is_denied if {
	_limit_codes({}) == ["action.invalid_amount"]
	_limit_codes({"Amount": 1}) == ["action.invalid_amount"]
}

test_a_second_spelling_is_bound_too if {
	_limit_codes({"amount": 1, "AMOUNT": 501}) == ["action.over_limit"]
	_limit_codes({"amount": 1, "Amount": "501"}) == ["action.invalid_amount"]
}

test_each_limit_applies if {
	grant := fixture.grant({"limits": {"amount": 500, "items": 2}})
	fixture.codes(grant, fixture.arguments({"amount": 1, "items": 3})) == ["action.over_limit"]
}

test_the_message_gives_the_amount_and_the_limit if {
	decision := fixture.decide(fixture.grant({"limits": {"amount": 500}}), fixture.arguments({"amount": 1200}))
	startswith(decision.reasons[0].message, "amount is 1200, over the limit of 500 for tool.")
}

test_a_limit_that_is_no_number_denies[limits] if {
	some limits in [{"amount": "500"}, {"amount": null}, {}]
	fixture.codes(fixture.grant({"limits": limits}), fixture.arguments({"amount": 1})) == ["action.misconfigured"]
}

_limit_codes(arguments) := fixture.codes(fixture.grant({"limits": {"amount": 500}}), fixture.arguments(arguments))
