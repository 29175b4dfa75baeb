//! The settings of the selected material.

use eframe::egui::{Checkbox, ComboBox, Label, Ui};
use tilewright::{Material, Tiling};
use tilewright_art::{Donor, Note};
use tilewright_project::{Entry, Key};

use crate::{
    host::Purpose,
    model::{Contents, Destination, file_name},
    studio::Studio,
    ui::{
        icons::Icon,
        widgets::{self, field, heading, icon_button, muted, note},
    },
};

pub(in crate::ui) fn show(ui: &mut Ui, studio: &Studio) {
    let (contents, id) = (studio.contents(), studio.toolbox.material());
    let Some(material) = contents.materials().get(id) else { return };
    heading(ui, "Material", |ui| {
        if icon_button(ui, Icon::BIN, "Remove material").clicked() {
            studio.edit_material("removing the material", Contents::remove_material);
        }
    });
    field(ui, "Name", |ui| {
        widgets::text_box(ui, studio, contents.material_id(id), &material.name, |name| {
            studio
                .edit_material("renaming the material", move |it, id| it.rename_material(id, &name))
        })
    });
    over(ui, studio, id);
    donor(ui, studio, id);
    if let [first, _, ..] = material.frames[..] {
        field(ui, "Frame", |ui| {
            let done = |millis| {
                studio.edit_material("changing the speed", move |it, id| {
                    it.set(Entry::Material(id), Key::Duration(Some(millis)))
                })
            };
            let response = widgets::number_box(
                ui,
                studio,
                first,
                |it| it.range(1..=3_600_000).suffix(" ms"),
                done,
            );
            let rest = match material.frames.iter().all(|&millis| millis == first) {
                true => format!("× {}", material.frame_count()),
                false => {
                    let others = Vec::from_iter(material.frames[1..].iter().map(u32::to_string));
                    format!("then {}", others.join(", "))
                }
            };
            ui.add(Label::new(muted(rest)).truncate());
            response.on_hover_text("A new length goes for every frame")
        });
    }
    let mut is_solid = material.solid;
    if ui
        .add(Checkbox::new(&mut is_solid, "Solid"))
        .on_hover_text("Gets collision shapes")
        .changed()
    {
        studio.edit_material("changing solidity", move |it, id| {
            it.set(Entry::Material(id), Key::Solid(is_solid))
        });
    }
    if material.tiling == contents.grid().tiling(Tiling::Blob) && contents.materials().count() > 1 {
        ui.separator();
        connects(ui, studio, id, material);
    }
    ui.separator();
    variants(ui, studio, id);
}

fn over(ui: &mut Ui, studio: &Studio, id: u8) {
    let (contents, materials) = (studio.contents(), studio.contents().materials());
    let current = materials.stack(id).nth(1);
    let name = |beneath: Option<u8>| beneath.map_or("Nothing", |id| contents.name_of(id));
    // Those that lie over this one would make a cycle.
    let others = (1..=materials.count()).filter(|&other| materials.stack(other).all(|it| it != id));
    field(ui, "Over", |ui| {
        let list = ComboBox::from_id_salt("over")
            .selected_text(name(current))
            .icon(widgets::chevron)
            .truncate();
        let list = list.show_ui(ui, |ui| {
            for choice in std::iter::once(None).chain(others.map(Some)) {
                if ui.selectable_label(choice == current, name(choice)).clicked()
                    && choice != current
                {
                    studio.edit_material("changing what lies beneath", move |it, id| {
                        it.set_over(id, choice)
                    });
                }
            }
        });
        list.response.on_hover_text("What lies beneath this material, wherever it is painted")
    });
}

fn donor(ui: &mut Ui, studio: &Studio, id: u8) {
    let Some(sheet) = studio.contents().project().sheet(id) else { return };
    let detected = sheet.notes().contains(&Note::OverlayDonor).then_some(Donor::Overlay);
    let Some(current) = sheet.options().get_donor().or(detected) else { return };
    let mut chosen = current;
    field(ui, "Donor", |ui| {
        widgets::choose(
            ui,
            &mut chosen,
            &[("Replace", Donor::Replace), ("Overlay", Donor::Overlay)],
        )
    });
    if chosen != current {
        studio.edit_material("changing the donor", move |it, id| {
            it.set(Entry::Material(id), Key::Donor(chosen))
        });
    }
}

fn connects(ui: &mut Ui, studio: &Studio, id: u8, material: &Material) {
    heading(ui, "Connects to", |_| {});
    ui.add_space(-6.0);
    note(ui, "It runs into these without a border.");
    widgets::chip_row(ui, |ui| {
        for (other, Material { name, .. }) in
            studio.contents().materials().iter().filter(|it| it.0 != id)
        {
            let is_on = material.connects.contains(name);
            if widgets::chip(ui, name, &format!("Connect to {name}"), is_on).clicked() {
                studio.edit_material("changing what connects", move |it, id| {
                    it.set_connects(id, other, !is_on)
                });
            }
        }
    });
}

fn variants(ui: &mut Ui, studio: &Studio, id: u8) {
    heading(ui, "Variants", |ui| {
        if icon_button(ui, Icon::PLUS, "Add a variant").clicked() {
            studio
                .host
                .pick(Purpose::Art(Destination::VariantOf(studio.contents().material_id(id))));
        }
    });
    ui.add_space(-6.0);
    note(ui, "Other sheets, or single fill tiles, picked by weight. The main sheet weighs 1.");
    let contents = studio.contents();
    let variants = contents.materials().get(id).into_iter().flat_map(|it| &it.variants);
    for (at, ((file, weight), variant)) in
        contents.project().variants(id).zip(variants).skip(1).enumerate()
    {
        let name = file_name(file);
        let kind = if variant.fill_only { "A fill tile" } else { "A whole sheet" };
        let label = |ui: &mut Ui| drop(ui.add(Label::new(name).truncate()).on_hover_text(kind));
        widgets::sides(ui, label, |ui| {
            if icon_button(ui, Icon::CLOSE, &format!("Remove {name}")).clicked() {
                studio
                    .edit_material("removing the variant", move |it, id| it.remove_variant(id, at));
            }
            let done = |weight| {
                studio.edit_material("changing the weight", move |it, id| {
                    it.set(Entry::Variant(id, at), Key::Weight(weight))
                })
            };
            let weight = widgets::number_box(
                ui,
                studio,
                weight,
                |it| it.range(0.0..=1000.0).speed(0.01).max_decimals(4),
                done,
            );
            widgets::name(&weight, format!("Weight of {name}"));
        });
    }
}
