// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "opencv2/xface/networks.hpp"

#include "common/check_range.hpp"
#include "extract/pcanet/network_extractor.hpp"
#include "input/input.hpp"
#include "network_design.hpp"
#include "pipeline/model.hpp"

namespace cv::face {
namespace {

using xface::NetworkDesign;
using xface::Norm;

xface::DesignPtr separableNetwork(Norm norm, const NetworkParams& params)
{
    return std::make_shared<NetworkDesign>(xface::NetworkSettings{norm, true, params});
}

xface::DesignPtr wholePatchNetwork(Norm norm, const NetworkParams& params)
{
    return std::make_shared<NetworkDesign>(xface::NetworkSettings{norm, false, params});
}

const xface::Network& networkOf(const xface::Model& model)
{
    model.checkLearned();
    return static_cast<const xface::NetworkExtractor&>(model.extractor()).network();
}

void copyAll(const std::vector<Mat>& images, OutputArrayOfArrays dst)
{
    dst.create(static_cast<int>(images.size()), 1, images.front().type());
    for (int i = 0; i < static_cast<int>(images.size()); ++i)
    {
        dst.create(images[i].size(), images[i].type(), i);
        images[i].copyTo(dst.getMat(i));
    }
}

} // namespace

NetworkParams NetworkRecognizer::getParams() const
{
    return static_cast<const NetworkDesign&>(*model()->design()).params();
}

void NetworkRecognizer::getFilters(int stage, OutputArrayOfArrays filters) const
{
    xface::checkRange("stage", stage, 1, 2);
    const xface::FilterBank bank = networkOf(*model()).filters()[stage - 1];
    std::vector<Mat> kernels(bank.count());
    for (int i = 0; i < bank.count(); ++i)
        kernels[i] = bank.kernel(i);
    copyAll(kernels, filters);
}

void NetworkRecognizer::getStageMaps(InputArray src, int stage, OutputArrayOfArrays maps) const
{
    xface::checkRange("stage", stage, 1, 2);
    const auto current = model();
    copyAll(networkOf(*current).stageMaps(xface::toCrop(src, current->extractor().cropFormat()), stage),
            maps);
}

void NetworkRecognizer::getCodeMaps(InputArray src, OutputArrayOfArrays maps) const
{
    const auto current = model();
    copyAll(networkOf(*current).codeMaps(xface::toCrop(src, current->extractor().cropFormat())), maps);
}

L12D2PCANet::L12D2PCANet(const NetworkParams& params)
    : NetworkRecognizer("L12D2PCANet", separableNetwork(Norm::L1, params))
{
}

L1PCANet::L1PCANet(const NetworkParams& params)
    : NetworkRecognizer("L1PCANet", wholePatchNetwork(Norm::L1, params))
{
}

PCANet::PCANet(const NetworkParams& params) : NetworkRecognizer("PCANet", wholePatchNetwork(Norm::L2, params))
{
}

TwoDPCANet::TwoDPCANet(const NetworkParams& params)
    : NetworkRecognizer("TwoDPCANet", separableNetwork(Norm::L2, params))
{
}

Ptr<L12D2PCANet> L12D2PCANet::create(const NetworkParams& params)
{
    return Ptr<L12D2PCANet>(new L12D2PCANet(params));
}

Ptr<L1PCANet> L1PCANet::create(const NetworkParams& params)
{
    return Ptr<L1PCANet>(new L1PCANet(params));
}

Ptr<PCANet> PCANet::create(const NetworkParams& params)
{
    return Ptr<PCANet>(new PCANet(params));
}

Ptr<TwoDPCANet> TwoDPCANet::create(const NetworkParams& params)
{
    return Ptr<TwoDPCANet>(new TwoDPCANet(params));
}

} // namespace cv::face
