// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_PYTHON_SRC_RESULTS_HPP
#define XFACE_PYTHON_SRC_RESULTS_HPP

#include "conversions.hpp"

#include <xfacekit/photo_recognizer.hpp>

// The kit's results as the named tuples of xface._types.

namespace bindings {

/// Calls a class or function of xface._types.
template <typename... Fields>
py::object make(const char* type, Fields&&... fields)
{
    return py::module_::import("xface._types").attr(type)(std::forward<Fields>(fields)...);
}

py::object toPython(const cv::Rect& box);
py::object toPython(const xfacekit::Face& face);
py::object toPython(const xfacekit::Match& match);
py::object toPython(const xfacekit::Person& person);
py::object toPython(const xfacekit::SkippedFile& skipped);
py::object toPython(const xfacekit::IdentifiedFile& file);
py::object toPython(const xfacekit::Enrolment& enrolment);
py::object toPython(const xfacekit::LoadedFaces& loaded);

template <typename Item, typename Convert>
py::list toList(const std::vector<Item>& items, const Convert& convert)
{
    py::list list;
    for (const Item& item : items)
        list.append(convert(item));
    return list;
}

template <typename Item>
py::list toList(const std::vector<Item>& items)
{
    return toList(items, [](const Item& item) { return toPython(item); });
}

} // namespace bindings

#endif
