"""Find and mask personal details, and replace authors with pseudonyms."""

from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.masking import find_personal_details, mask, mask_story, masker
from satirescout.analysis.privacy.pseudonyms import is_pseudonym, pseudonym

__all__ = ["Detail", "find_personal_details", "is_pseudonym", "mask", "mask_story", "masker", "pseudonym"]
