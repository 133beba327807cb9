package writ.handling

import data.writ.config
import data.writ.text

deny contains {"code": "data.purpose_not_allowed", "message": message} if {
	purposes := config.grant.purposes
	not _purpose_among(purposes)
	message := sprintf(
		"%s needs a listed purpose. Set context.purpose to one of: %s.",
		[input.action.name, text.list(purposes)],
	)
}

_purpose_among(purposes) if {
	is_string(input.context.purpose)
	input.context.purpose in purposes
}
