// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "results.hpp"

namespace bindings {

using namespace xfacekit;

py::object toPython(const cv::Rect& box)
{
    return py::make_tuple(box.x, box.y, box.width, box.height);
}

py::object toPython(const Face& face)
{
    return make("Face", toPython(face.box), toArray(face.crop));
}

py::object toPython(const Match& match)
{
    const py::object nearest = toStr(match.nearest);
    return make("Match", match.accepted ? nearest : py::none(), nearest, match.distance, toPython(match.box));
}

py::object toPython(const Person& person)
{
    return make("Person", toStr(person.name), person.label, person.photos);
}

py::object toPython(const SkippedFile& skipped)
{
    return make("SkippedFile", toPathStr(skipped.file), toStr(skipped.reason));
}

py::object toPython(const IdentifiedFile& file)
{
    return make("IdentifiedFile", toPathStr(file.file), toList(file.faces),
                file.error.empty() ? py::object(py::none()) : toStr(file.error));
}

py::object toPython(const Enrolment& enrolment)
{
    const auto toNames = [](const auto& pair) {
        return py::make_tuple(toStr(pair.first), toStr(pair.second));
    };
    return make("Enrolment", enrolment.photos, enrolment.people, toList(enrolment.skipped),
                toList(enrolment.lookAlikes, toNames));
}

py::object toPython(const LoadedFaces& loaded)
{
    const FaceSet& faces = loaded.faces;
    return make("FaceSet", toArrays(faces.images), toArray(faces.labels), toList(faces.names, toStr),
                toList(faces.files, toPathStr), toList(loaded.skipped));
}

} // namespace bindings
