//! Choosing and changing rules.

use tilewright_art::Source;
use tilewright_project::{RuleArt, RuleEntry, RuleId, RuleKey};

use super::{Prompt, Studio};
use crate::{
    error::{InFile, Result},
    model::{Incoming, RuleChoice},
};

impl Studio {
    /// The rule that is being edited: the one that was chosen, or else the first.
    pub(crate) fn rule_in_hand(&self) -> Option<RuleEntry> {
        let rules = self.contents().rules();
        let at = rules.iter().position(|rule| Some(rule.id) == self.rule);
        rules.into_iter().nth(at.unwrap_or(0))
    }

    /// Queues a change to one key of a rule.
    pub(crate) fn edit_rule(&self, label: &'static str, id: RuleId, key: RuleKey) {
        self.edit(label, move |it| it.set_rule(id, &key));
    }

    /// Offers a picture's tiles for strewing, unless a dialog is waiting for one.
    pub(super) fn offer_picture(&mut self, file: &Incoming) -> Result {
        Source::decode(&file.bytes).in_file(&file.name)?;
        let material = self.toolbox.material();
        let choice = RuleChoice::New(RuleId::Scatter(material, 0), material);
        self.ask(Prompt::PickArt(choice, Some(file.clone())));
        Ok(())
    }

    pub(crate) fn give_rule_art(
        &mut self,
        choice: RuleChoice,
        picture: &Incoming,
        art: RuleArt,
    ) -> Result {
        let label = match choice {
            RuleChoice::New(..) => "adding the rule",
            RuleChoice::Existing(_) => "changing the rule's art",
        };
        let layer = self.toolbox.layer();
        let id = self.document.edit(label, |it| it.give_rule_art(choice, picture, art, layer))?;
        self.rule = Some(id);
        self.document.mark_seen(picture);
        Ok(())
    }
}
