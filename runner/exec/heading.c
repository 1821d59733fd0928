#include "exec/heading.h"

#include "base/build_id.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Files of one name share a hash, in which it matters which device has which. */
static void add_build(json_t *builds, const char *path, const char *user)
{
    uint64_t id = build_id_of(path);
    char *name = text_clean(basename(path), strlen(basename(path)));
    const char *earlier = json_string_value(json_object_get(builds, name));
    uint64_t sum = (earlier ? strtoull(earlier, NULL, 16) : 0) + hash_text(user, id);
    if (id)
        json_object_set_new(builds, name, json_sprintf("%016" PRIx64, sum));
    free(name);
}

/* The worker has mapped clgauge, the loader, the layers, and the driver with all that it needs. */
static void add_builds_of_worker(json_t *builds, const target *device)
{
    char *path = xasprintf("/proc/%d/maps", (int)device->opened->pid), *line = NULL;
    FILE *maps = fopen(path, "re");
    string_list seen = {0};
    for (size_t room = 0; maps && getline(&line, &room, maps) > 0;) {
        char rights[5];
        line[strcspn(line, "\n")] = '\0';
        const char *file = strchr(line, '/');
        if (file && sscanf(line, "%*s %4s", rights) == 1 && strchr(rights, 'x') &&
            !string_list_has(&seen, file))
            add_build(builds, string_list_add(&seen, file), device->label);
    }
    if (maps)
        fclose(maps);
    string_list_clear(&seen);
    free(line);
    free(path);
}

static json_t *find_builds(const schedule *work)
{
    json_t *builds = must(json_object());
    const catalog *plugins = plan_plugins(work->checked);
    for (size_t i = 0; i < plugins->plugin_count; i++)
        if (plan_uses(work->checked, plugins->plugins[i]))
            add_build(builds, plugins->plugins[i]->path, "");
    for (size_t i = 0; i < work->targets->count; i++)
        if (work->targets->items[i].opened)
            add_builds_of_worker(builds, &work->targets->items[i]);
    return builds;
}

void heading_fill(heading *head, const schedule *work)
{
    const suite *loaded = work->loaded;
    *head = (heading){.devices = xcalloc(work->targets->count, sizeof(run_device)),
                      .suite_names = string_list_join(&loaded->names, " ")};
    for (size_t i = 0; i < work->targets->count; i++) {
        const target *chosen = &work->targets->items[i];
        const device_info *device = chosen->device;
        head->devices[i] = (run_device){.label = chosen->label,
                                        .name = device->name,
                                        .vendor = device->vendor,
                                        .type = device->type,
                                        .opencl_version = device->opencl_version,
                                        .driver_version = device->driver_version,
                                        .platform = device->platform,
                                        .platform_version = device->platform_version,
                                        .icd = chosen->source->choice->icd};
    }
    time_t now = time(NULL);
    strftime(head->time, sizeof head->time, "%FT%TZ", gmtime(&now));
    gethostname(head->host, sizeof head->host - 1);
    suite_fingerprint(loaded, head->fingerprint);
    head->run = (run_record){.version = PACKAGE_VERSION,
                             .seed = loaded->settings.seed,
                             .time = head->time,
                             .host = head->host,
                             .suite = loaded->names.count ? head->suite_names : NULL,
                             .config = suite_to_json(loaded),
                             .defaults = plan_defaults(work->checked),
                             .builds = find_builds(work),
                             .fingerprint = head->fingerprint,
                             .shard = loaded->settings.shard.index,
                             .shard_count = loaded->settings.shard.count,
                             .planned = work->planned,
                             .devices = head->devices,
                             .device_count = work->targets->count};
}

void heading_clear(heading *head)
{
    json_decref(head->run.config);
    json_decref(head->run.defaults);
    json_decref(head->run.builds);
    free(head->devices);
    free(head->suite_names);
}

static bool is_same_device(const run_device *found, const run_device *wanted, char **error)
{
    if (strcmp(found->label, wanted->label) != 0 || strcmp(found->name, wanted->name) != 0)
        return FAIL(error, "another device (%s, not %s)", found->name, wanted->name);
    if (strcmp(found->driver_version, wanted->driver_version) != 0 ||
        strcmp(found->platform_version, wanted->platform_version) != 0)
        return FAIL(error, "another driver (%s, %s; not %s, %s)", found->driver_version,
                    found->platform_version, wanted->driver_version, wanted->platform_version);
    return true;
}

static bool has_same_builds(json_t *found, json_t *wanted, char **error)
{
    const char *name;
    json_t *hash;
    if (!found)
        return FAIL(error, "an earlier clgauge, which did not record the driver's build");
    json_object_foreach(wanted, name, hash)
    {
        if (!json_object_get(found, name))
            return FAIL(error, "a run without %s", name);
        if (!json_equal(json_object_get(found, name), hash))
            return FAIL(error, "another build of %s", name);
    }
    json_object_foreach(found, name, hash)
    {
        if (!json_object_get(wanted, name))
            return FAIL(error, "a run with %s", name);
    }
    return true;
}

bool is_same_run(const run_record *found, const run_record *wanted, char **error)
{
    if (found->seed != wanted->seed)
        return FAIL(error, "another seed (%" PRIu64 ", not %" PRIu64 ")", found->seed,
                    wanted->seed);
    if (found->shard != wanted->shard || found->shard_count != wanted->shard_count)
        return FAIL(error, "another shard (%" PRIu64 "/%" PRIu64 ")", found->shard,
                    found->shard_count);
    if (found->device_count != wanted->device_count)
        return FAIL(error, "another set of devices (%zu, not %zu)", found->device_count,
                    wanted->device_count);
    for (size_t i = 0; i < found->device_count; i++)
        if (!is_same_device(&found->devices[i], &wanted->devices[i], error))
            return false;
    if (strcmp(found->fingerprint, wanted->fingerprint) != 0)
        return FAIL(error, "another config");
    if (strcmp(found->version, wanted->version) != 0)
        return FAIL(error, "another version of clgauge (%s)", found->version);
    if (!has_same_builds(found->builds, wanted->builds, error))
        return false;
    return found->planned == wanted->planned ||
           FAIL(error, "other plugins, which gave %" PRIu64 " cases and not %" PRIu64,
                found->planned, wanted->planned);
}
