#include "editor/workspace.hpp"

#include "editor/history.hpp"
#include "editor/screen.hpp"
#include "editor/toolbox.hpp"
#include "editor/view.hpp"
#include "editor/window_words.hpp"

#include <algorithm>
#include <thread>

namespace hachure {
namespace {

/// Returns whether one had finished.
bool finishAJob(Workspace& workspace) {
    const std::optional<Jobs::Outcome> outcome = workspace.jobs().collect();
    if (!outcome) return false;
    workspace.perform([&](Workspace&) {
        for (const std::string& warning : outcome->warnings)
            workspace.say(warning, Severity::Warning);
        if (outcome->action) outcome->action(workspace);
    });
    if (!outcome->title.empty()) workspace.state<LastJob>() = {outcome->title, outcome->seconds};
    return true;
}

} // namespace

Workspace::Workspace(std::function<void()> wake)
    : toolbox_(std::make_unique<Toolbox>(*this)), jobs_(std::move(wake)) {
    for (const ViewKind kind : allViews) screens_[kind] = std::make_unique<Screen>();
    replaceDocument({});
}

Workspace::~Workspace() = default;

void Workspace::replaceDocument(Document document) {
    jobs_.dropForNewDocument();
    activities_.clear();
    toolbox_->renew();
    views_ = {{makeCanvasView(), makeSceneView(), makeDrawingView()}};
    states_.resetForNewDocument();
    history_ = std::make_unique<History>();
    inGesture_ = false;
    document_ = std::move(document);
    ++revision_;
}

Activity& Workspace::findActivity(std::type_index type,
                                  FunctionRef<std::shared_ptr<Activity>()> make) {
    for (const auto& [kind, activity] : activities_) {
        if (kind == type) return *activity;
    }
    return *activities_.emplace_back(type, make()).second;
}

void Workspace::forEachActivity(FunctionRef<void(Activity&)> visit) const {
    visit(toolbox_->chosen());
    // By index, because one activity may make another.
    for (std::size_t i = 0; i < activities_.size(); ++i) visit(*activities_[i].second);
}

bool Workspace::inSight(ViewKind kind) const {
    return state<Layout>().shown[kind] && viewSize(kind).x > 0 && viewSize(kind).y > 0;
}

void Workspace::say(std::string words, Severity severity) {
    auto& message = state<Message>();
    words = inWindowWords(std::move(words));
    if (!warned_ || severity == Severity::Failure) {
        message = {std::move(words), severity};
    } else if (severity == Severity::Warning && !message.words.contains(words)) {
        message.words += "; " + words;
    }
    warned_ |= performing_ > 0 && severity == Severity::Warning;
}

void Workspace::perform(const Action& action) {
    ++performing_;
    try {
        action(*this);
    } catch (const Cancelled&) {
        warned_ = false;
        say("Cancelled");
    } catch (const std::bad_alloc&) {
        say("There is not enough memory", Severity::Failure);
    } catch (const std::exception& error) {
        say(error.what(), Severity::Failure);
    }
    if (--performing_ == 0) warned_ = false;
    if (!inGesture_) history_->seal(document_);
}

bool Workspace::step() {
    wakeTime_ = infinity;
    bool worked = finishAJob(*this);
    const auto stepOne = [&](Activity& activity) {
        perform([&](Workspace&) { worked |= activity.step(*this); });
    };
    forEachActivity(stepOne);
    for (const ViewKind kind : allViews) {
        if (inSight(kind)) stepOne(view(kind));
    }
    return worked;
}

void Workspace::settle() {
    while (true) {
        if (step()) continue;
        if (jobs_.idle()) return;
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
}

void Workspace::wakeIn(double seconds) { wakeTime_ = std::min(wakeTime_, now() + seconds); }

} // namespace hachure
