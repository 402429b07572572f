#include "explore/session.h"

#include "base/file.h"
#include "report/json/parts.h"
#include "scenario/bounds.h"

static const gint64 FIRST_ANSWER_WAIT = 250 * G_TIME_SPAN_MILLISECOND,
                    NEWS_WAIT = 20 * G_TIME_SPAN_SECOND;

struct bg_session {
    char *path, *text; // of the file, as last seen; the text is NULL while it cannot be read
    bg_explorer *explorer;
    GThread *worker;
    bg_watch work, lifetime;

    GMutex mutex; // for the rest
    GCond moved;
    bg_question question;
    json_int_t revision, in_work, answered, version;
    json_t *parts; // each as {version, revision, content}
    bg_snapshot *snapshot;
};

// With the mutex held. Takes over `parts`.
static void put_parts(bg_session *self, json_t *parts, json_int_t revision) {
    const char *name = NULL;
    json_t *content = NULL;
    self->version++;
    json_object_foreach(parts, name, content) {
        json_object_set_new(self->parts, name,
                            json_pack("{sI sI sO}", "version", self->version, "revision", revision,
                                      "content", content));
    }
    json_decref(parts);
    g_cond_broadcast(&self->moved);
}

static void show(void *session, json_t *parts, bg_snapshot *snapshot) {
    bg_session *self = session;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->mutex);
    self->answered = self->in_work;
    put_parts(self, parts, self->in_work);
    if (snapshot) {
        bg_snapshot_unref(self->snapshot);
        self->snapshot = snapshot;
    }
}

// With the mutex held.
static void revise(bg_session *self) {
    json_t *changes = json_array();
    for (guint i = 0; i < self->question.changes->len; i++) {
        const bg_page_change *change = self->question.changes->pdata[i];
        json_array_append_new(
            changes, json_pack("[oo]", bg_json_text(change->path), bg_json_text(change->value)));
    }
    self->work.stop = true;
    put_parts(self, json_pack("{so}", "changes", changes), ++self->revision);
}

static void *work(void *session) {
    bg_session *self = session;
    bg_watch_set(&self->work);
    g_mutex_lock(&self->mutex);
    while (!self->lifetime.stop) {
        if (self->in_work == self->revision) {
            g_cond_wait(&self->moved, &self->mutex);
            continue;
        }
        bg_question question = self->question;
        question.changes = bg_changes_copy(question.changes);
        self->in_work = self->revision;
        self->work.stop = false;
        g_mutex_unlock(&self->mutex);
        bg_explorer_answer(self->explorer, &question, (bg_audience){show, self});
        g_ptr_array_unref(question.changes);
        g_mutex_lock(&self->mutex);
    }
    g_mutex_unlock(&self->mutex);
    return NULL;
}

bg_session *bg_session_start(bg_study *file, const char *priors, bg_changes *changes) {
    bg_session *self = g_new0(bg_session, 1);
    g_mutex_init(&self->mutex);
    g_cond_init(&self->moved);
    self->path = g_strdup(file->scenario->sources[0].name);
    self->text = g_strdup(file->scenario->sources[0].text);
    self->explorer = bg_explorer_create(file, priors);
    self->question.changes = changes;
    self->parts = json_object();
    revise(self);
    self->worker = g_thread_new("explore", work, self);
    return self;
}

void bg_session_close(bg_session *session) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&session->mutex);
    session->lifetime.stop = session->work.stop = true;
    g_cond_broadcast(&session->moved);
}

void bg_session_free(bg_session *session) {
    bg_session_close(session);
    g_thread_join(session->worker);
    bg_explorer_free(session->explorer);
    bg_snapshot_unref(session->snapshot);
    g_ptr_array_unref(session->question.changes);
    json_decref(session->parts);
    g_mutex_clear(&session->mutex);
    g_cond_clear(&session->moved);
    g_free(session->path);
    g_free(session->text);
    g_free(session);
}

void bg_session_check_file(bg_session *session) {
    // A pipe can be read only once.
    if (g_file_test(session->path, G_FILE_TEST_EXISTS) &&
        !g_file_test(session->path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(bg_diag) unheard = bg_diag_create();
    g_autofree char *former = session->text;
    session->text =
        bg_file_read_text(session->path, BG_LARGEST_SCENARIO, BG_NOWHERE, NULL, unheard);
    if (g_strcmp0(former, session->text) == 0)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&session->mutex);
    session->question.file_edits++;
    revise(session);
}

static bg_status add_change(bg_changes *changes, const char *path, const char *value,
                            bool at_vendor, bg_diag *diag) {
    g_autofree char *trimmed = g_strstrip(g_strdup(value));
    if (bg_changes_add(changes, path, trimmed, at_vendor))
        return BG_OK;
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "there are %d changes, which is the limit. Download the scenario, and "
                     "explore that.",
                     BG_MOST_CHANGES);
}

static bg_status amend(bg_question *question, json_t *request, bg_diag *diag) {
    const char *path = NULL, *value = NULL;
    json_t *list = NULL;
    int reset = false, choose = false;
    bool understood = json_unpack(request, "{s?o s?s s?s s?b s?b !}", "changes", &list, "vendor",
                                  &value, "undo", &path, "reset", &reset, "choose", &choose) == 0 &&
                      json_object_size(request) == 1 && (!list || json_is_array(list));
    question->asks_to_choose += (unsigned)choose;
    if (reset)
        g_ptr_array_set_size(question->changes, 0);
    if (path)
        bg_changes_undo(question->changes, path);
    if (understood && value)
        return add_change(question->changes, "rent.vendor", value, true, diag);
    for (size_t i = 0; understood && i < json_array_size(list); i++) {
        understood = json_unpack(json_array_get(list, i), "[ss!]", &path, &value) == 0 && *path;
        if (understood && add_change(question->changes, path, value, false, diag) != BG_OK)
            return BG_BAD_INPUT;
    }
    return understood ? BG_OK
                      : bg_refuse(diag, BG_NOWHERE, NULL,
                                  "send a JSON object with one of: changes, a list of [path, "
                                  "value]; vendor; undo; reset; choose.");
}

json_int_t bg_session_ask(bg_session *session, json_t *request, bg_diag *diag) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&session->mutex);
    bg_question question = session->question;
    question.changes = bg_changes_copy(question.changes); // a refusal must change nothing
    const bool amended = amend(&question, request, diag) == BG_OK;
    g_ptr_array_unref(amended ? session->question.changes : question.changes);
    if (!amended)
        return 0;
    session->question = question;
    revise(session);
    const json_int_t revision = session->revision;
    const gint64 until = g_get_monotonic_time() + FIRST_ANSWER_WAIT;
    while (session->answered < revision && !session->lifetime.stop &&
           g_cond_wait_until(&session->moved, &session->mutex, until))
        ;
    return revision;
}

char *bg_session_news(bg_session *session, json_int_t after) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&session->mutex);
    const gint64 until = g_get_monotonic_time() + NEWS_WAIT;
    while (session->version <= after && !session->lifetime.stop &&
           g_cond_wait_until(&session->moved, &session->mutex, until))
        ;
    json_t *fresh = json_object(), *part = NULL;
    const char *name = NULL;
    json_object_foreach(session->parts, name, part) {
        if (json_integer_value(json_object_get(part, "version")) > after)
            json_object_set(fresh, name, part);
    }
    return bg_json_finish(json_pack("{sI sI so}", "version", session->version, "revision",
                                    session->revision, "parts", fresh));
}

bg_snapshot *bg_session_snapshot(bg_session *session) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&session->mutex);
    return bg_snapshot_ref(session->snapshot);
}

bg_watch *bg_session_lifetime(bg_session *session) {
    return &session->lifetime;
}
