package writ.handling_test

import data.writ.fixture_test as fixture

test_no_grant_lets_a_credential_through[pointer] if {
	some pointer in ["", "/context/note", "/action/properties/body"]
	grant := fixture.grant({"personal_data": ["credential"]})
	fixture.codes(grant, fixture.finding("credential", pointer)) == ["data.credential"]
}

test_personal_data_needs_a_grant_of_its_kind[kind] if {
	some kind in ["email", "iban", "card_number", "a_later_kind"]
	finding := fixture.finding(kind, "/action/properties/body")
	fixture.codes(fixture.grant({"personal_data": [kind]}), finding) == []
	fixture.codes(fixture.grant({"personal_data": ["other"]}), finding) == ["data.personal_data"]
}

test_an_address_may_identify_or_receive[pointer] if {
	some pointer in ["/subject/id", "/resource/id", "/context/data_subjects/0", "/action/properties/To/0"]
	_mail_codes("email", pointer) == []
	_mail_codes("card_number", pointer) == ["data.personal_data"]
}

test_an_ancestor_of_an_exempt_place_is_not_exempt[pointer] if {
	some pointer in ["", "/action", "/action/properties", "/resource", "/resource/identity", "/action/properties/topic"]
	_mail_codes("email", pointer) == ["data.personal_data"]
}

test_a_recipient_is_exempt_only_where_destinations_are_checked if {
	fixture.codes({}, fixture.finding("email", "/action/properties/to")) == ["data.personal_data"]
}

_mail_codes(kind, pointer) := fixture.codes(
	fixture.grant({"destinations": ["good.com"]}),
	object.union(fixture.arguments({"To": ["a@good.com"]}), fixture.finding(kind, pointer)),
)
